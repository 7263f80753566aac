import pytest

import muster


@pytest.fixture(scope="session")
def platoon():
    return muster.unit("platoon", seed=1)


@pytest.fixture(scope="session")
def ada():
    return muster.roll("serving, Infantry, E2, years 2", name="Ada Quillfeather", seed=1)
