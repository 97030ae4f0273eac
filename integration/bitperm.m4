# serial 2
# BITPERM_CHECK
# -------------
# Set BITPERM_CFLAGS and BITPERM_LDFLAGS to load the bitperm plugin, if one is
# installed that works with the current language's compiler.  Otherwise leave
# them empty, and say so.
AC_DEFUN([BITPERM_CHECK],
[AC_ARG_VAR([BITPERM_PLUGIN], [the full path of bitperm.so])
AC_MSG_CHECKING([for a bitperm plugin that loads in $_AC_CC])
bitperm_name=bitperm-`$_AC_CC -dumpmachine`-`$_AC_CC -dumpversion | cut -d. -f1`
bitperm_saved_flags=$[]_AC_LANG_PREFIX[]FLAGS
BITPERM_CFLAGS=
for bitperm_plugin in "$BITPERM_PLUGIN" \
    "`unset PKG_CONFIG_SYSROOT_DIR; ${PKG_CONFIG-pkg-config} --variable=plugin $bitperm_name 2>/dev/null`" \
    "`$_AC_CC -print-file-name=plugin`/bitperm.so"; do
  test -f "$bitperm_plugin" || continue
  _AC_LANG_PREFIX[]FLAGS="$bitperm_saved_flags -fplugin=$bitperm_plugin"
  dnl Clang would load the file without complaint, so ask for the attribute.
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
@%:@if !__has_attribute (no_bitperm)
@%:@error
@%:@endif
int x;]])], [BITPERM_CFLAGS=-fplugin=$bitperm_plugin])
  test -z "$BITPERM_CFLAGS" || break
done
_AC_LANG_PREFIX[]FLAGS=$bitperm_saved_flags
AC_MSG_RESULT([${BITPERM_CFLAGS:-none; building without it}])
AC_SUBST([BITPERM_CFLAGS])
dnl libtool drops -fplugin from a library's link, and only libtool knows -Wc.
dnl Both pass on a response file.
BITPERM_LDFLAGS=$BITPERM_CFLAGS
AS_IF([test -n "$BITPERM_CFLAGS" && test "`cat "$bitperm_plugin.flags" 2>/dev/null`" = "$BITPERM_CFLAGS"],
  [BITPERM_LDFLAGS="$BITPERM_CFLAGS @$bitperm_plugin.flags"])
AC_SUBST([BITPERM_LDFLAGS])])
