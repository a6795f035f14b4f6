# CPack runs this, so that dpkg-shlibdeps finds the dependencies among the arm64 packages and not this machine's.
set(ENV{DEB_HOST_ARCH} arm64)
set(ENV{DPKG_ADMINDIR} ${CPACK_TACTUS_SYSROOT}/dpkg)
