import atexit
import gc
import os
import sys


def main() -> int:
    # Collecting garbage while importing, and freeing every module on the way out, are a tenth of a short command.
    gc.set_threshold(100_000)
    code: int | None = None

    @atexit.register
    def leave_at_once() -> None:
        """It is registered first, so it runs after every other handler."""
        if code is not None:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)

    from muster.cli.main import run

    code = run()
    return code


if __name__ == "__main__":
    sys.exit(main())
