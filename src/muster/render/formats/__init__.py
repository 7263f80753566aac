"""One module a format. `render/job.py` lists them."""
