"""One reader for each format. Each makes drafts, and is imported only when a file needs it."""

import warnings

# Importing trafilatura makes urllib3 warn about a kind of proxy that reading a page never uses.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
