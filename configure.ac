AC_PREREQ([2.69])
AC_INIT([bitperm], [0.2])
AC_CONFIG_SRCDIR([plugin/plugin.cc])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects dejagnu tar-ustar -Wall])
AM_SILENT_RULES([yes])

# CC and CXX build the plugin, and TARGET_CC will load it.
BITPERM_TARGET_CC
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_TOOL([OBJCOPY], [objcopy])
BITPERM_DEPENDENCIES

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings as errors, for development])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_WITH([plugin-dir],
  [AS_HELP_STRING([--with-plugin-dir=DIR], [install bitperm.so in DIR @<:@TARGET_CC's plugin folder@:>@])],
  [AS_CASE([$withval], [/* | \$*], [], [AC_MSG_ERROR([--with-plugin-dir needs an absolute path])])],
  [with_plugin_dir=$PLUGIN_DIR])
AC_SUBST([plugindir], [$with_plugin_dir])
AC_SUBST([COMPILER_ID], [$TARGET_TRIPLE-$target_major])

AC_ARG_WITH([bugurl],
  [AS_HELP_STRING([--with-bugurl=URL], [direct users to URL to report a bug])],
  [AS_CASE([$withval],
    [yes | *\"* | *\'* | *\\* | *\$*], [AC_MSG_ERROR([--with-bugurl needs a URL, without quotes, backslashes or dollar signs])],
    [no | ''], [],
    [dnl make would drop a plain space.
    REPORT_TO="\\040to <`AS_ECHO(["$withval"]) | sed 's/%/%%/g; s/@%:@/\\\\&/g'`>"])])
AC_SUBST([REPORT_TO])

# aclocal does not look under the default prefix.
AS_IF([test "$prefix" = NONE], [system_aclocaldir=`aclocal --print-ac-dir 2>/dev/null`])
AC_SUBST([system_aclocaldir])

AC_CONFIG_FILES([Makefile integration/bitperm-config-version.cmake])
AC_OUTPUT
