# The tables leave out trailing fields on purpose.
WARNINGS = -Wall -Wextra -Wno-missing-field-initializers $(WERROR)
AM_CPPFLAGS = -I$(srcdir)/passes
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden $(WARNINGS)
AM_CXXFLAGS = -fPIC -fno-rtti -fno-exceptions -fvisibility-inlines-hidden $(WARNINGS)
ARFLAGS = cr

core_sources = \
  passes/core/arena.c passes/core/arena.h \
  passes/core/assume.h \
  passes/core/bit.c passes/core/bit.h \
  passes/core/bounds.h \
  passes/core/check.c \
  passes/core/chooser.c passes/core/chooser.h \
  passes/core/contest.c passes/core/contest.h \
  passes/core/control.c \
  passes/core/cost.c passes/core/cost.h \
  passes/core/dump.c passes/core/dump.h \
  passes/core/expr.c passes/core/expr.h \
  passes/core/formula.c \
  passes/core/funnel.c passes/core/funnel.h \
  passes/core/general.c \
  passes/core/graph.c passes/core/graph.h \
  passes/core/hint.c \
  passes/core/idiom.c passes/core/idiom.h \
  passes/core/insn.h \
  passes/core/ladder.c \
  passes/core/layout.c passes/core/layout.h \
  passes/core/map.c passes/core/map.h \
  passes/core/mask.c passes/core/mask.h \
  passes/core/network.c \
  passes/core/permute.c \
  passes/core/picks.c passes/core/picks.h \
  passes/core/plan.c passes/core/plan.h \
  passes/core/poison.c passes/core/poison.h \
  passes/core/pose.c \
  passes/core/problem.c passes/core/problem.h \
  passes/core/product.c \
  passes/core/region.c passes/core/region.h \
  passes/core/rewrite.c passes/core/rewrite.h \
  passes/core/search.c passes/core/search.h \
  passes/core/sources.c \
  passes/core/target.c passes/core/target.h \
  passes/core/word.h \
  passes/portable/choice.c \
  passes/portable/portable.c passes/portable/portable.h \
  passes/vector/counts.c \
  passes/vector/estimates.c passes/vector/estimates.h \
  passes/vector/forms.c passes/vector/forms.h \
  passes/vector/lanes.c passes/vector/lanes.h \
  passes/vector/lanewise.c \
  passes/vector/matrix.c \
  passes/vector/predicate.c \
  passes/vector/rows.c \
  passes/vector/single.c \
  passes/vector/solver.c passes/vector/solver.h \
  passes/vector/split.c \
  passes/vector/stages.c \
  passes/vector/trips.c \
  passes/vector/vector.h

powerpc_sources = \
  passes/powerpc/build.c \
  passes/powerpc/bytes.c \
  passes/powerpc/insns.c passes/powerpc/insns.h \
  passes/powerpc/moves.c \
  passes/powerpc/powerpc.h \
  passes/powerpc/prices.c \
  passes/powerpc/recipes.c \
  passes/powerpc/vectors.c

x86_sources = \
  passes/x86/build.c \
  passes/x86/insns.c passes/x86/insns.h \
  passes/x86/lane-recipes.c \
  passes/x86/moves.c \
  passes/x86/prices.c \
  passes/x86/recipes.c \
  passes/x86/term.c passes/x86/term.h \
  passes/x86/vectors.c \
  passes/x86/x86.h

noinst_LIBRARIES = libengine.a libglue.a
libengine_a_SOURCES = $(core_sources)

glue_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/plugin \
  -isystem $(PLUGIN_DIR)/include -DBITPERM_VERSION='"$(VERSION)"'
libglue_a_CPPFLAGS = $(glue_cppflags) -include gcc-compat.h
# GCC has its own PACKAGE macros.
DEFS =
libglue_a_SOURCES = \
  passes/expand/carrier.cc \
  passes/expand/expand.h \
  passes/expand/expression.cc \
  passes/expand/trial.cc \
  passes/expand/vector-step.cc \
  passes/gimple/build.cc \
  passes/gimple/calls.cc \
  passes/gimple/carries.cc \
  passes/gimple/chains.cc \
  passes/gimple/count-tree.cc passes/gimple/count-tree.h \
  passes/gimple/draft.cc \
  passes/gimple/flow.cc \
  passes/gimple/funnels.cc \
  passes/gimple/interpreter.cc passes/gimple/interpreter.h \
  passes/gimple/lane-formula.cc \
  passes/gimple/locals.cc passes/gimple/locals.h \
  passes/gimple/loops.cc \
  passes/gimple/near-miss.cc \
  passes/gimple/pass.h \
  passes/gimple/roots.cc \
  passes/gimple/tables.cc passes/gimple/tables.h \
  passes/gimple/translate.cc \
  passes/gimple/vector-reader.cc passes/gimple/vector-reader.h \
  passes/gimple/vectors.cc \
  passes/gimple/words.cc \
  passes/rtl/commit.cc \
  passes/rtl/constants.cc \
  passes/rtl/emit.cc \
  passes/rtl/facts.cc \
  passes/rtl/loops.cc \
  passes/rtl/pass.cc passes/rtl/pass.h \
  passes/rtl/read.cc \
  passes/rtl/ties.cc \
  passes/verify/datum.cc passes/verify/datum.h \
  passes/verify/executor.cc passes/verify/executor.h \
  passes/verify/gimple.cc \
  passes/verify/memory.cc passes/verify/memory.h \
  passes/verify/registers.cc passes/verify/registers.h \
  passes/verify/rtl.cc \
  passes/verify/trials.cc passes/verify/trials.h \
  passes/verify/verify.h \
  plugin/arguments.cc \
  plugin/exempt.cc \
  plugin/gcc-compat.h \
  plugin/numbers.cc \
  plugin/passes.cc \
  plugin/plugin.cc plugin/plugin.h \
  plugin/remarks.cc \
  plugin/version.cc

all-local: bitperm.so

# Reading GCC's headers is most of the work on each C++ file, so do it once.
$(libglue_a_OBJECTS): gcc-compat.h.gch
gcc-compat.h.gch: plugin/gcc-compat.h $(PLUGIN_DIR)/include/plugin-version.h Makefile
	$(AM_V_GEN)$(CXX) $(glue_cppflags) $(CPPFLAGS) $(AM_CXXFLAGS) $(CXXFLAGS) \
	  -x c++-header -c $(srcdir)/plugin/gcc-compat.h -o $@

# With weak references, the plugin loads in the wrong GCC too, and can say so.
libweak.a: libglue.a
	$(AM_V_GEN)$(OBJCOPY) --weaken libglue.a $@

bitperm.so: libweak.a libengine.a
	$(AM_V_CXXLD)$(CXXLINK) -shared -Wl,-Bsymbolic-functions \
	  -Wl,--whole-archive libweak.a libengine.a -Wl,--no-whole-archive $(LIBS)

CLEANFILES = bitperm.so libweak.a bitperm.pc gcc-compat.h.gch

# Each compiler's plugin has its own folder, pkg-config file and record for CMake.
pkgconfigdir = $(libdir)/pkgconfig
cmakedir = $(libdir)/cmake/bitperm
aclocaldir = $(datadir)/aclocal
own_pc = $(DESTDIR)$(pkgconfigdir)/bitperm-$(COMPILER_ID).pc
plain_pc = $(DESTDIR)$(pkgconfigdir)/bitperm.pc
own_record = $(DESTDIR)$(cmakedir)/$(COMPILER_ID).path

plugin_DATA = bitperm.so
dist_cmake_DATA = integration/bitperm-config.cmake
dist_aclocal_DATA = integration/bitperm.m4
dist_man_MANS = docs/bitperm.7
dist_doc_DATA = README.md docs/use.md docs/building.md docs/recognised.md docs/shuffles.md \
  docs/performance.md docs/performance.svg docs/correctness.md docs/internals.md

# The plain name belongs to the default gcc, or else to whichever comes first.
install-data-local:
	sed -e 's|@PLUGIN[@]|$(plugindir)/bitperm.so|' -e 's|@COMPILER[@]|$(COMPILER_ID)|' \
	  -e 's|@VERSION[@]|$(VERSION)|' $(srcdir)/integration/bitperm.pc.in > bitperm.pc
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)' '$(DESTDIR)$(cmakedir)'
	$(INSTALL_DATA) bitperm.pc '$(own_pc)'
	if test ! -f '$(plain_pc)' || test "`gcc -print-file-name=plugin`" = '$(PLUGIN_DIR)'; then \
	  ln -sf bitperm-$(COMPILER_ID).pc '$(plain_pc)'; fi
	echo '$(plugindir)/bitperm.so' > '$(own_record)'

uninstall-local:
	rm -f '$(own_pc)' '$(own_record)'
	test -f '$(plain_pc)' || rm -f '$(plain_pc)'

# Other compilers' plugins still need the files that they share.
uninstall-hook:
	if ls '$(DESTDIR)$(cmakedir)'/*.path >/dev/null 2>&1; then \
	  $(MAKE) $(AM_MAKEFLAGS) install-dist_cmakeDATA install-dist_aclocalDATA install-dist_docDATA install-man; fi

EXTRA_DIST = integration/bitperm.pc.in examples quickstart scripts \
  testsuite/bench testsuite/config testsuite/fuzz testsuite/lib testsuite/real \
  testsuite/bitperm.dg testsuite/bitperm.install testsuite/bitperm.lanes testsuite/bitperm.modes \
  testsuite/bitperm.options testsuite/bitperm.spellings testsuite/bitperm.torture testsuite/bitperm.unit/unit.exp
AM_DISTCHECK_CONFIGURE_FLAGS = TARGET_CC='$(TARGET_CC)' --with-plugin-dir='$${libdir}/bitperm'

# The tests.  MAPS is the number of random maps for the planners.
MAPS = 100000
SEED = 1
DEJATOOL = bitperm
AM_RUNTESTFLAGS = --srcdir $(abs_srcdir)/testsuite \
  TARGET_CC='$(TARGET_CC)' TARGET_TRIPLE=$(TARGET_TRIPLE) \
  PLUGIN=$(abs_builddir)/bitperm.so UNIT=$(abs_builddir)/unit \
  MAPS=$(MAPS) SEED=$(SEED) TEST_INSTALL=$${TEST_INSTALL:-no}

check_PROGRAMS = unit
# The sanitizers' own checks provoke false warnings about bounds.
unit_CFLAGS = $(AM_CFLAGS) -Wno-array-bounds \
  -fsanitize=address,undefined -fno-sanitize-recover=all
unit_sources = \
  testsuite/bitperm.unit/costs.c \
  testsuite/bitperm.unit/evaluator.c \
  testsuite/bitperm.unit/main.c \
  testsuite/bitperm.unit/permutations.c \
  testsuite/bitperm.unit/planners.c \
  testsuite/bitperm.unit/reference.c testsuite/bitperm.unit/reference.h \
  testsuite/bitperm.unit/shuffles.c \
  testsuite/bitperm.unit/table.c \
  testsuite/bitperm.unit/unit.h \
  testsuite/bitperm.unit/vector-table.c
unit_SOURCES = $(libengine_a_SOURCES) $(unit_sources)
unit_CPPFLAGS = $(AM_CPPFLAGS) -D_POSIX_C_SOURCE=200809L

if TARGET_X86
libengine_a_SOURCES += $(x86_sources)
libglue_a_SOURCES += passes/rtl/x86.cc
unit_SOURCES += testsuite/bitperm.unit/x86.c
endif
if TARGET_POWERPC
libengine_a_SOURCES += $(powerpc_sources)
libglue_a_SOURCES += passes/rtl/powerpc.cc passes/rtl/powerpc-repairs.cc
unit_SOURCES += testsuite/bitperm.unit/powerpc.c
endif

# The campaigns.  Each takes SEED and SIZE, and ARGS for its other options.
PYTHON = python3
python = PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$(abs_srcdir)/testsuite/lib:$(abs_srcdir)/testsuite/bench \
  $(PYTHON) $(abs_srcdir)/testsuite
campaign = --cc '$(TARGET_CC)' --plugin bitperm.so --seed $(SEED) $(SIZE:%=--size %) $(ARGS)

fuzz: bitperm.so
	$(python)/fuzz/fuzz.py $(campaign)

check-faults:
	$(python)/fuzz/plant.py $(campaign)

check-reach:
	$(python)/fuzz/reach.py $(campaign)

check-torture: bitperm.so
	$(python)/fuzz/corpus.py torture $(campaign)

check-csmith: bitperm.so
	$(python)/fuzz/corpus.py csmith $(campaign)

check-real: bitperm.so
	$(python)/real/libraries.py $(campaign)
	$(python)/real/compare.py $(campaign)

check-compile-time: bitperm.so
	$(python)/real/compile_time.py $(campaign)

VERSIONS = 11 12 13 14 15 16
# They build from a copy, since the source may itself be configured.
check-versions:
	$(MKDIR_P) versions && $(MAKE) $(AM_MAKEFLAGS) distdir distdir=versions/source
	cd versions && source/scripts/check-versions $(VERSIONS)

bench: bitperm.so
	$(python)/bench/bench.py $(campaign)

scorecard: bitperm.so
	$(python)/bench/scorecard.py --gcc '$(TARGET_CC)' --plugin bitperm.so --seed $(SEED) $(ARGS)

clean-local:
	rm -rf versions planted covered gcc-source testsuite/scratch

.PHONY: fuzz check-faults check-reach check-torture check-csmith check-real check-compile-time check-versions bench scorecard
