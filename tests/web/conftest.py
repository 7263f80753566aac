import html
import io
import re

import pytest
from flask.testing import FlaskClient

import muster
from muster.storage.barracks import Barracks
from muster.web.app import create_app


class Visitor(FlaskClient):
    """Follows redirects, and has the app's barracks at hand."""

    @property
    def barracks(self) -> Barracks:
        return self.application.extensions["muster"].barracks

    def open(self, *arguments, follow_redirects=True, **settings):
        answer = super().open(*arguments, follow_redirects=follow_redirects, **settings)
        if answer.mimetype == "text/html":
            answer.words = " ".join(html.unescape(re.sub(r"<[^>]*>", "", answer.text)).split())
        return answer

    def send(self, address, **fields):
        return self.post(address, data=fields)

    def upload(self, address, data, name="a.json", field="file"):
        data = data if isinstance(data, bytes) else muster.export(data, "json").encode()
        return self.post(address, data={field: (io.BytesIO(data), name)})

    def saved(self, key):
        return self.barracks.open(key).saved

    def revision(self, key):
        return self.barracks.open(key).revision

    def files(self):
        return {path.name: path.read_bytes() for path in self.barracks.folder.glob("*") if path.is_file()}


@pytest.fixture
def visit(tmp_path):
    """Starts the app on this test's barracks, and gives a visitor to it."""

    def visit(rules=None, **settings):
        app = create_app(tmp_path / "barracks", rules, **settings)
        app.test_client_class, app.testing = Visitor, True
        return app.test_client()

    return visit


@pytest.fixture
def web(visit):
    return visit()
