import os
import tempfile

# Before the package looks for the table cache, which must not be the user's own.
CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = CACHE.name
