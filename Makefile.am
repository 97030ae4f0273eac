# The tables leave out trailing fields on purpose.
WARNINGS = -Wall -Wextra -Wno-missing-field-initializers $(WERROR)
AM_CPPFLAGS = -I$(srcdir)/passes
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden $(WARNINGS)
AM_CXXFLAGS = -fPIC -fno-rtti -fno-exceptions -fvisibility-inlines-hidden $(WARNINGS)
ARFLAGS = cr

core_sources = \
  passes/core/expr/eval.c passes/core/expr/eval.h \
  passes/core/expr/eval-select.c \
  passes/core/expr/eval-vector.c \
  passes/core/expr/expr.c passes/core/expr/expr.h \
  passes/core/expr/formula.c passes/core/expr/formula.h \
  passes/core/expr/ops.def \
  passes/core/machine/classes.def \
  passes/core/machine/cpu.c passes/core/machine/cpu.h \
  passes/core/machine/insn.c passes/core/machine/insn.h \
  passes/core/machine/lane-control.c passes/core/machine/lane-control.h \
  passes/core/machine/target.c passes/core/machine/target.h \
  passes/core/map/bit.h \
  passes/core/map/bit-table.c passes/core/map/bit-table.h \
  passes/core/map/map.c passes/core/map/map.h \
  passes/core/map/mask.c passes/core/map/mask.h \
  passes/core/map/sum.c passes/core/map/sum.h \
  passes/core/map/word.h \
  passes/core/plan/balance.c \
  passes/core/plan/builder.c passes/core/plan/builder.h \
  passes/core/plan/builder-state.h \
  passes/core/plan/check.c \
  passes/core/plan/cost.c passes/core/plan/cost.h \
  passes/core/plan/dump.c passes/core/plan/dump.h \
  passes/core/plan/memo.c passes/core/plan/memo.h \
  passes/core/plan/plan.h \
  passes/core/plan/problem.c passes/core/plan/problem.h \
  passes/core/plan/schedule.c \
  passes/core/plan/select.c \
  passes/core/plan/time.c passes/core/plan/time.h \
  passes/core/region/describe.c passes/core/region/describe.h \
  passes/core/region/graph.c passes/core/region/graph.h \
  passes/core/region/profit.c passes/core/region/profit.h \
  passes/core/region/region.c passes/core/region/region.h \
  passes/core/region/removal.c passes/core/region/removal.h \
  passes/core/region/rewrite.c passes/core/region/rewrite.h \
  passes/core/region/suggest.c \
  passes/core/region/to-problem.c \
  passes/core/util/arena.c passes/core/util/arena.h \
  passes/core/util/assume.h \
  passes/core/util/bounds.h \
  passes/core/util/budget.c passes/core/util/budget.h \
  passes/core/util/reason.h \
  passes/core/util/reasons.def \
  passes/effects/affine.c passes/effects/affine.h \
  passes/effects/effects.c passes/effects/effects.h \
  passes/effects/lookup.c \
  passes/effects/operate.c \
  passes/effects/overlap.c passes/effects/overlap.h \
  passes/effects/ranges.c passes/effects/ranges.h \
  passes/effects/terms.c passes/effects/terms.h \
  passes/kernel/check.c passes/kernel/cuts.c \
  passes/kernel/dump.c \
  passes/kernel/fetch.c \
  passes/kernel/fields.c \
  passes/kernel/goals.c \
  passes/kernel/kernel.h \
  passes/kernel/lanes.c \
  passes/kernel/nodes.c \
  passes/kernel/packing.c \
  passes/kernel/plans.c \
  passes/kernel/prices.c \
  passes/kernel/profit.c passes/kernel/profit.h \
  passes/kernel/regroup.c \
  passes/kernel/rows.c \
  passes/kernel/search.c passes/kernel/search.h \
  passes/kernel/signs.c \
  passes/kernel/spread.c \
  passes/kernel/tiles.c \
  passes/rotate/chain.c passes/rotate/chain.h \
  passes/rotate/count.c passes/rotate/count.h \
  passes/rotate/funnel.c passes/rotate/funnel.h \
  passes/rotate/lanes.c \
  passes/rotate/poison.c \
  passes/rotate/recipes.c passes/rotate/recipes.h \
  passes/rotate/tape.c passes/rotate/tape.h \
  passes/scalar/beam.c passes/scalar/beam.h \
  passes/scalar/ladder.c \
  passes/scalar/layout.c passes/scalar/layout.h \
  passes/scalar/network.c \
  passes/scalar/peel.c \
  passes/scalar/portable.c passes/scalar/portable.h \
  passes/scalar/product.c \
  passes/scalar/scalar.h \
  passes/scalar/sources.c \
  passes/scalar/steps.c \
  passes/vector/byte-map.c passes/vector/byte-map.h \
  passes/vector/counts.c \
  passes/vector/estimates.c passes/vector/estimates.h \
  passes/vector/fixed-shuffles.c passes/vector/fixed-shuffles.h \
  passes/vector/lane-mask.c \
  passes/vector/lanewise.c \
  passes/vector/matrix.c \
  passes/vector/predicate.c \
  passes/vector/rows.c \
  passes/vector/shuffle.c \
  passes/vector/shuffle-search.c passes/vector/shuffle-search.h \
  passes/vector/single.c \
  passes/vector/split.c \
  passes/vector/two-step.c \
  passes/vector/vector.h \
  passes/vector/via-vector.c

powerpc_sources = \
  passes/powerpc/build.c \
  passes/powerpc/bytes.c \
  passes/powerpc/cpus.c \
  passes/powerpc/insns.c passes/powerpc/insns.def passes/powerpc/insns.h \
  passes/powerpc/moves.c \
  passes/powerpc/plain.c \
  passes/powerpc/powerpc.h \
  passes/powerpc/prices.c \
  passes/powerpc/target.c \
  passes/powerpc/vectors.c

x86_sources = \
  passes/x86/build.c \
  passes/x86/cpus.c \
  passes/x86/insns.c passes/x86/insns.def passes/x86/insns.h \
  passes/x86/moves.c \
  passes/x86/plain.c \
  passes/x86/prices.c \
  passes/x86/target.c \
  passes/x86/term.c passes/x86/term.h \
  passes/x86/vectors.c \
  passes/x86/x86.h

noinst_LIBRARIES = libengine.a libglue.a
libengine_a_SOURCES = $(core_sources)

glue_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/passes/glue \
  -isystem $(PLUGIN_DIR)/include -DBITPERM_VERSION='"$(VERSION)"' \
  -DBITPERM_REPORT_TO='"$(REPORT_TO)"'
libglue_a_CPPFLAGS = $(glue_cppflags) -include gcc-compat.h
# GCC has its own PACKAGE macros.
DEFS =
libglue_a_SOURCES = \
  passes/gimple/carried.cc \
  passes/gimple/draft.cc \
  passes/gimple/flow.cc \
  passes/gimple/gimple-passes.h \
  passes/gimple/narrow-shuffles.cc \
  passes/gimple/pass-disjoint-add.cc \
  passes/gimple/pass-exposure.cc \
  passes/gimple/pass-funnels.cc \
  passes/gimple/pass-merged.cc \
  passes/gimple/pass-vectors.cc \
  passes/gimple/pass-words.cc \
  passes/gimple/prices.cc \
  passes/gimple/read-graph.cc passes/gimple/read-graph.h \
  passes/gimple/read-scalar.cc \
  passes/gimple/read-vector.cc passes/gimple/read-vector.h \
  passes/gimple/roots.cc \
  passes/gimple/rotate-sums.cc \
  passes/gimple/types.cc \
  passes/gimple/wide-shuffles.cc \
  passes/gimple/write.cc \
  passes/glue/assumptions.cc \
  passes/glue/budget.cc \
  passes/glue/codes.cc \
  passes/glue/exempt.cc \
  passes/glue/exposure.cc \
  passes/glue/gcc-compat.h \
  passes/glue/glue.h \
  passes/glue/insns.cc passes/glue/insns.h \
  passes/glue/note.cc passes/glue/note.h \
  passes/glue/numbers.cc \
  passes/glue/plan-table.cc passes/glue/plan-table.h \
  passes/glue/asm-parts.cc \
  passes/glue/recurrences.cc passes/glue/recurrences.h \
  passes/glue/remarks.cc \
  passes/glue/report.cc \
  passes/glue/satellite.cc passes/glue/satellite.h \
  passes/glue/summary.cc \
  passes/glue/target-hooks.h \
  passes/loops/closed-forms.cc \
  passes/loops/loops.h \
  passes/loops/moves.cc passes/loops/moves.h \
  passes/loops/pass-calls.cc \
  passes/loops/pass-loops.cc \
  passes/loops/unroll.cc \
  passes/rtl/carried.cc \
  passes/rtl/commit.cc \
  passes/rtl/constants.cc \
  passes/rtl/doloop.cc \
  passes/rtl/emit.cc \
  passes/rtl/facts.cc \
  passes/rtl/frame.cc \
  passes/rtl/loops.cc \
  passes/rtl/pass.cc \
  passes/rtl/plan-builtin.cc \
  passes/rtl/read.cc \
  passes/rtl/rtl-passes.h \
  passes/rtl/saves.cc \
  passes/rtl/slots.cc \
  passes/rtl/swaps.cc \
  passes/rtl/ties.cc \
  passes/rtl/trial.cc \
  passes/rtl/vector-step.cc \
  passes/rtl/wipe.cc passes/rtl/wipe.h \
  passes/rtl/wipe-registers.cc \
  passes/rtl/wipe-slots.cc \
  passes/trace/affine.cc \
  passes/trace/bits.cc \
  passes/trace/expressions.cc \
  passes/trace/flow.cc \
  passes/trace/induction.cc passes/trace/induction.h \
  passes/trace/locals.cc passes/trace/locals.h \
  passes/trace/memory.cc \
  passes/trace/objects.cc passes/trace/objects.h \
  passes/trace/pointers.cc \
  passes/trace/statements.cc \
  passes/trace/symbols.cc \
  passes/trace/tables.cc passes/trace/tables.h \
  passes/trace/traceable.cc \
  passes/trace/tracer.h \
  passes/trace/values.cc passes/trace/values.h \
  passes/verify/datum.cc passes/verify/datum.h \
  passes/verify/executor.cc passes/verify/executor.h \
  passes/verify/fast-path.cc \
  passes/verify/gimple.cc \
  passes/verify/memory.cc passes/verify/memory.h \
  passes/verify/registers.cc passes/verify/registers.h \
  passes/verify/rtl.cc \
  passes/verify/trials.cc passes/verify/trials.h \
  passes/verify/verify.h \
  passes/versioning/blocks.cc \
  passes/versioning/alternatives.cc \
  passes/versioning/deferred-choice.cc \
  passes/versioning/deferred-choice.h \
  passes/versioning/dispatch.cc passes/versioning/dispatch.h \
  passes/versioning/distribution.cc \
  passes/versioning/own-loop.cc passes/versioning/own-loop.h \
  passes/versioning/fast-loop.cc \
  passes/versioning/flow-writer.cc passes/versioning/flow-writer.h \
  passes/versioning/level-choice.cc passes/versioning/level-choice.h \
  passes/versioning/markers.cc passes/versioning/markers.h \
  passes/versioning/probe.cc \
  passes/versioning/variant.cc \
  passes/versioning/side-prices.cc \
  passes/versioning/sides.cc \
  passes/versioning/sides.h \
  passes/versioning/fast-path.cc passes/versioning/fast-path.h \
  passes/versioning/fences.cc \
  passes/versioning/fields.cc \
  passes/versioning/handover.cc \
  passes/versioning/hints.cc \
  passes/versioning/kernel-call.cc \
  passes/versioning/kernel-plan.cc \
  passes/versioning/likely-count.cc \
  passes/versioning/lives.cc \
  passes/versioning/pass-memory.cc \
  passes/versioning/stalls.cc \
  passes/versioning/streams.cc \
  passes/versioning/stretches.cc passes/versioning/stretches.h \
  passes/versioning/versioner.cc \
  passes/versioning/versioning.h \
  passes/versioning/warnings.cc \
  passes/versioning/write-affine.cc \
  passes/versioning/write-by-length.cc \
  passes/versioning/write-kernel.cc \
  passes/versioning/writers.h \
  plugin/arguments.cc \
  plugin/pipeline.cc \
  plugin/plugin.cc plugin/plugin.h \
  plugin/version.cc

all-local: bitperm.so

# Reading GCC's headers is most of the work on each C++ file, so do it once.
$(libglue_a_OBJECTS): gcc-compat.h.gch
gcc-compat.h.gch: passes/glue/gcc-compat.h $(PLUGIN_DIR)/include/plugin-version.h Makefile
	$(AM_V_GEN)$(CXX) $(glue_cppflags) $(CPPFLAGS) $(AM_CXXFLAGS) $(CXXFLAGS) \
	  -x c++-header -c $(srcdir)/passes/glue/gcc-compat.h -o $@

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
own_flags = $(DESTDIR)$(plugindir)/bitperm.so.flags
needs_macro_link = test -n '$(system_aclocaldir)' && test '$(prefix)' = /usr/local && test '$(system_aclocaldir)' != '$(aclocaldir)'

plugin_DATA = bitperm.so
dist_cmake_DATA = integration/bitperm-config.cmake
cmake_DATA = integration/bitperm-config-version.cmake
dist_aclocal_DATA = integration/bitperm.m4
dist_man_MANS = docs/bitperm.7
dist_doc_DATA = README.md docs/use.md docs/building.md docs/recognised.md docs/memory.md docs/dispatch.md docs/shuffles.md \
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
	$(MKDIR_P) '$(DESTDIR)$(plugindir)'
	echo '-fplugin=$(plugindir)/bitperm.so' > '$(own_flags)'
	if $(needs_macro_link); then $(MKDIR_P) '$(DESTDIR)$(system_aclocaldir)' && \
	  ln -sf '$(aclocaldir)/bitperm.m4' '$(DESTDIR)$(system_aclocaldir)/bitperm.m4'; fi

uninstall-local:
	rm -f '$(own_pc)' '$(own_record)' '$(own_flags)'
	test -f '$(plain_pc)' || rm -f '$(plain_pc)'

# Other compilers' plugins still need the files that they share.
uninstall-hook:
	if ls '$(DESTDIR)$(cmakedir)'/*.path >/dev/null 2>&1; then \
	  $(MAKE) $(AM_MAKEFLAGS) install-cmakeDATA install-dist_cmakeDATA install-dist_aclocalDATA \
	    install-dist_docDATA install-man; \
	elif $(needs_macro_link); then rm -f '$(DESTDIR)$(system_aclocaldir)/bitperm.m4'; fi

EXTRA_DIST = CONTRIBUTING.md debian integration/bitperm.pc.in examples quickstart scripts \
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
  MAPS=$(MAPS) SEED=$(SEED) TEST_INSTALL=$${TEST_INSTALL:-no} TEST_SLOW=$${TEST_SLOW:-no}

check_PROGRAMS = unit
# The sanitizers' own checks provoke false warnings about bounds.
unit_CFLAGS = $(AM_CFLAGS) -Wno-array-bounds \
  -fsanitize=address,undefined -fno-sanitize-recover=all
unit_sources = \
  testsuite/bitperm.unit/costs.c \
  testsuite/bitperm.unit/cpus.c \
  testsuite/bitperm.unit/evaluator.c \
  testsuite/bitperm.unit/guards.c \
  testsuite/bitperm.unit/main.c \
  testsuite/bitperm.unit/permutations.c \
  testsuite/bitperm.unit/plain-table.c \
  testsuite/bitperm.unit/planners.c \
  testsuite/bitperm.unit/profit.c \
  testsuite/bitperm.unit/reference.c testsuite/bitperm.unit/reference.h \
  testsuite/bitperm.unit/removals.c \
  testsuite/bitperm.unit/rotates.c \
  testsuite/bitperm.unit/kernels.c \
  testsuite/bitperm.unit/shuffles.c \
  testsuite/bitperm.unit/table.c \
  testsuite/bitperm.unit/unit.h \
  testsuite/bitperm.unit/vector-table.c
unit_SOURCES = $(libengine_a_SOURCES) $(unit_sources)
unit_CPPFLAGS = $(AM_CPPFLAGS) -D_POSIX_C_SOURCE=200809L

if TARGET_X86
libengine_a_SOURCES += $(x86_sources)
libglue_a_SOURCES += passes/x86/gcc-levels.cc passes/x86/gcc-wipe.cc \
  passes/x86/gcc.cc
unit_SOURCES += testsuite/bitperm.unit/x86.c
endif
if TARGET_POWERPC
libengine_a_SOURCES += $(powerpc_sources)
libglue_a_SOURCES += passes/powerpc/gcc-repairs.cc passes/powerpc/gcc-wipe.cc \
  passes/powerpc/gcc-levels.cc passes/powerpc/gcc.cc
unit_SOURCES += testsuite/bitperm.unit/powerpc.c
endif

# The campaigns.  Each takes SEED and SIZE, and ARGS for its other options.
PYTHON = python3
python = PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$(abs_srcdir)/testsuite/lib:$(abs_srcdir)/testsuite/bench \
  $(PYTHON) $(abs_srcdir)/testsuite
campaign = --cc '$(TARGET_CC)' --plugin bitperm.so --seed $(SEED) $(SIZE:%=--size %) $(ARGS)

fuzz: bitperm.so
	$(python)/fuzz/fuzz.py $(campaign)

fuzz-kernels: bitperm.so
	$(python)/fuzz/fuzz.py --kernels $(campaign)

check-layers: bitperm.so
	$(srcdir)/scripts/check-layers .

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

check-programs: bitperm.so
	$(python)/real/programs.py $(campaign)

check-linux: bitperm.so
	$(python)/real/linux.py $(campaign)

check-compile-time: bitperm.so
	$(python)/real/compile_time.py $(campaign)

VERSIONS = 11 12 13 14 15 16
# They build from a copy, since the source may itself be configured.
check-versions:
	$(MKDIR_P) versions && $(MAKE) $(AM_MAKEFLAGS) distdir distdir=versions/source
	cd versions && source/scripts/check-versions $(VERSIONS)

# It installs the package on this machine, and removes it again.
check-package:
	$(MKDIR_P) package && $(MAKE) $(AM_MAKEFLAGS) distdir distdir=package/source
	cd package/source && env -u MAKEFLAGS -u MAKELEVEL scripts/check-package

bench: bitperm.so
	$(python)/bench/bench.py $(campaign)

yardstick = --gcc '$(TARGET_CC)' --plugin bitperm.so --seed $(SEED) $(ARGS)

scorecard: bitperm.so
	$(python)/bench/scorecard.py $(yardstick)

buffers: bitperm.so
	$(python)/bench/buffers.py $(yardstick)

libraries: bitperm.so
	$(python)/real/library_functions.py $(yardstick)

check-mca: bitperm.so
	$(python)/bench/mca.py $(yardstick)

clean-local:
	rm -rf package versions planted covered gcc-source debian-source real-builds testsuite/scratch

.PHONY: fuzz fuzz-kernels check-layers check-faults check-reach check-torture check-csmith check-real check-compile-time check-versions \
  check-package check-programs check-linux bench scorecard buffers libraries check-mca
