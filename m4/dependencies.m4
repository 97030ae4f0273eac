# BITPERM_MISSING(WHAT, PACKAGE)
# ------------------------------
AC_DEFUN([BITPERM_MISSING],
[AC_MSG_ERROR([cannot find $1; install the package $2])])

# BITPERM_DEPENDENCIES
# --------------------
# Stop at the first thing that the build needs and the machine lacks.
AC_DEFUN([BITPERM_DEPENDENCIES],
[AC_REQUIRE([BITPERM_TARGET_CC])
AC_LANG_PUSH([C++])
AC_MSG_CHECKING([whether the C++ compiler works])
AC_LINK_IFELSE([AC_LANG_PROGRAM([@%:@include <new>])],
  [AC_MSG_RESULT([yes])],
  [BITPERM_MISSING([a working C++ compiler], [g++])])
AC_LANG_POP([C++])

AS_IF([test -z "$OBJCOPY"], [BITPERM_MISSING([objcopy], [binutils])])
AC_CHECK_HEADER([gmp.h], [], [BITPERM_MISSING([gmp.h], [libgmp-dev (Debian) or gmp-devel (RPM)])])
AC_CHECK_LIB([gmp], [__gmpn_popcount], [], [BITPERM_MISSING([libgmp], [libgmp-dev (Debian) or gmp-devel (RPM)])])
AC_CHECK_HEADER([mpc.h], [], [BITPERM_MISSING([mpc.h], [libmpc-dev (Debian) or libmpc-devel (RPM)])])

AC_MSG_CHECKING([for the plugin headers of $TARGET_CC])
AS_IF([test -f "$PLUGIN_DIR/include/gcc-plugin.h"],
  [AC_MSG_RESULT([$PLUGIN_DIR/include])],
  [BITPERM_MISSING([the plugin headers of $TARGET_CC], [$plugin_dev_package (Debian) or gcc-plugin-devel (RPM)])])])
