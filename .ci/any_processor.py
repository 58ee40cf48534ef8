"""Has Numba use no instruction that an old processor lacks. It runs in the build, and at each start."""

import os

os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
