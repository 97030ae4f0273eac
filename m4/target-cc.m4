# BITPERM_TARGET_CC
# -----------------
# Check that TARGET_CC is a GCC that the plugin supports.  Set TARGET_TRIPLE,
# PLUGIN_DIR, plugin_dev_package and a conditional for each family.
AC_DEFUN([BITPERM_TARGET_CC],
[AC_ARG_VAR([TARGET_CC], [the GCC that will load the plugin @<:@gcc@:>@])
: "${TARGET_CC:=gcc}"

AC_MSG_CHECKING([which GCC $TARGET_CC is])
AS_IF([! $TARGET_CC --version >&AS_MESSAGE_LOG_FD 2>&1],
  [AC_MSG_ERROR([cannot run TARGET_CC=$TARGET_CC; install the package gcc, or gcc-TRIPLE for a cross compiler])])
AS_IF([! LC_ALL=C $TARGET_CC -v 2>&1 | grep '^gcc version ' >&AS_MESSAGE_LOG_FD],
  [AC_MSG_ERROR([TARGET_CC=$TARGET_CC is not GCC, and only GCC can load bitperm; install the package gcc])])
TARGET_TRIPLE=`$TARGET_CC -dumpmachine`
target_major=`$TARGET_CC -dumpversion | cut -d. -f1`
AC_MSG_RESULT([$target_major, for $TARGET_TRIPLE])

AS_CASE([$TARGET_TRIPLE],
  [x86_64-* | amd64-* | i?86-*], [target_family=x86],
  [powerpc* | ppc* | rs6000-*], [target_family=powerpc],
  [AC_MSG_ERROR([unsupported target $TARGET_TRIPLE; TARGET_CC must compile for x86 or PowerPC, as those of the packages gcc-x86-64-linux-gnu and gcc-powerpc64le-linux-gnu do])])
AM_CONDITIONAL([TARGET_X86], [test $target_family = x86])
AM_CONDITIONAL([TARGET_POWERPC], [test $target_family = powerpc])

plugin_dev_package=gcc-$target_major-plugin-dev
AS_CASE([$TARGET_TRIPLE], [`uname -m`-*], [],
  [plugin_dev_package=$plugin_dev_package-`echo $TARGET_TRIPLE | tr _ -`])
PLUGIN_DIR=`$TARGET_CC -print-file-name=plugin`
AC_SUBST([TARGET_TRIPLE])
AC_SUBST([PLUGIN_DIR])])
