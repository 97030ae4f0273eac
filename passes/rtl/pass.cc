/* The pass after combine, where the insns that GCC would really emit are in
   view and can be priced against a plan.  */

#include "rtl/pass.h"

namespace bitperm
{

static bool
commit (void *context, const bp_rewrite *rewrite)
{
  return may_rewrite (rewrite->idiom.kind) && commit_rewrite (static_cast<block_graph *> (context), rewrite);
}

static void
refuted (void *context, const bp_value *root)
{
  note_refuted_plan (static_cast<block_graph *> (context)->origin_of (root).insn);
}

static void
rewrite_block (basic_block bb)
{
  block_graph block = {};
  block.block = bb;
  block.preheader = preheader_for (bb);
  block.machine = current_machine ();
  block.machine.word_bits = BITS_PER_WORD;
  block.machine.for_size = optimize_function_for_size_p (cfun);
  block.graph.words_big_endian = REG_WORDS_BIG_ENDIAN;
  block.graph.hoists_constants = block.preheader;
  bp_host host = { &block, commit, refuted, dump_file };
  if (read_block (&block))
    bp_rewrite_graph (&block.graph, &block.machine, &host);
}

static void
repair_function (function *fn)
{
  basic_block bb;
  rtx_insn *insn, *next;
  FOR_EACH_BB_FN (bb, fn)
    FOR_BB_INSNS_SAFE (bb, insn, next)
      if (NONJUMP_INSN_P (insn))
        repair_insn (insn);
}

static void
rewrite_function (function *fn)
{
  df_analyze ();
  find_loops ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    rewrite_block (bb);
  forget_loops ();
}

static const pass_data rtl_pass_data = {
  RTL_PASS, "bitperm", OPTGROUP_OTHER, TV_NONE, 0, 0, 0, 0, TODO_df_finish,
};

class rtl_pass : public rtl_opt_pass
{
public:
  explicit rtl_pass (gcc::context *context) : rtl_opt_pass (rtl_pass_data, context) {}

  bool
  gate (function *) final
  {
    return optimize > 0 && !optimize_debug;
  }

  unsigned
  execute (function *fn) final
  {
    if (g_timer)
      g_timer->push_client_item ("bitperm");
    repair_function (fn);
    if (!is_exempt (fn->decl))
      rewrite_function (fn);
    if (g_timer)
      g_timer->pop_client_item ();
    return 0;
  }
};

opt_pass *
make_rtl_pass (gcc::context *context)
{
  return new rtl_pass (context);
}

} // namespace bitperm
