import os

import pytest
from hypothesis import settings

if "PYTEST_XDIST_WORKER" in os.environ:  # the other cores are running other tests
    os.environ.setdefault("OMP_NUM_THREADS", "1")

pytest.register_assert_rewrite("tests.helpers")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=300, database=None
)
settings.load_profile("seeded")
