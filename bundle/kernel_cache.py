"""Lets the folder's two programs share the compiled kernels."""

from numba.core.caching import UserProvidedCacheLocator


class Locator(UserProvidedCacheLocator):
    """Numba stamps a frozen program's cache with that program, so each would spoil the other's.

    No stamp is needed: `master.cache` names the cache's folder by the sources.
    """

    def get_source_stamp(self) -> str:
        return ""
