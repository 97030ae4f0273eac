/* What the tests of the C parts share.  They are one program, whose first
   argument names the test.  */

#ifndef BITPERM_UNIT_H
#define BITPERM_UNIT_H

#include "core/map/word.h"
#include "core/plan/builder.h"

/* Print a line for the driver to count.  */
void report (bool passed, const char *name);
/* Report whether HOLDS does, COUNT times over.  */
void test_often (bool (*holds) (void), unsigned count, const char *name);

uint64_t random_word (void);
unsigned random_below (unsigned limit);
/* A mask of the kinds that instructions take: mostly one run.  */
uint64_t random_mask (unsigned width);

/* The target under test, with any features or with all of them.  */
bp_machine random_machine (void);
bp_machine full_machine (unsigned word_bits);

/* That of any family of the target's CPUs.  */
const bp_tuning *random_tuning (void);

/* Print the statement that reports on a row of a table.  */
void print_row_verdict (unsigned row, const bp_insn *insn, bool is_sampled);

/* The target's own file.  Its machines have each feature of FEATURES that they
   can.  */
bp_machine machine_with (unsigned word_bits, unsigned features);
bp_machine vector_machine (unsigned features);
/* Those of some real CPU.  */
unsigned random_vector_features (void);
/* Those of a CPU with a byte shuffle, and loads that need no swap.  */
extern const unsigned best_vector_features;
extern const bp_cpu *const target_cpus;
/* For each class, an instruction by which llvm-mca can be asked about it.  */
extern const char *const class_samples[BP_CLASS_COUNT];
/* For an asm that sets r from a, b and n.  */
extern const char asm_operands[];
/* What makes it name the low WIDTH bits of an operand.  */
const char *asm_modifier (unsigned width);

void test_evaluator (unsigned count);
void test_planners (unsigned count);
void test_permutations (unsigned count);
void test_narrow_lanes (unsigned count);
void test_withdrawal (unsigned count);
void test_shuffles (unsigned count);
void test_removals (unsigned count);
void test_kernels (unsigned count);
void test_verdicts (unsigned count);
void test_guards (unsigned count);
void test_counts (unsigned count);
void test_chains (unsigned count);
void test_costs (unsigned count);
void test_profit (unsigned count);
/* Print a line for each timing that llvm-mca should agree with.  */
void print_timings (unsigned count);
/* Print a program that runs the table's instructions on a WORD_BITS
   machine.  */
void print_table_test (unsigned word_bits);

void print_vector_table_test (unsigned features);
void print_plain_table_test (unsigned features);

#endif
