import gc


def main() -> None:
    # Collecting garbage while importing, and again on the way out, is a tenth of a short command's time.
    gc.set_threshold(100_000)
    from muster.cli.main import run

    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
