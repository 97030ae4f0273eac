/* The fields in which a chooser's lanes are encoded.  */

#ifndef BITPERM_CHOOSER_H
#define BITPERM_CHOOSER_H

#include "core/insn.h"

typedef struct
{
  /* The lanes from which it can choose.  */
  unsigned first, window;
  /* Lanes with the same number share a field.  */
  unsigned number, bits;
  bool is_idle, reads_b;
} bp_field;

/* The field for lane N of STEP.  */
bp_field bp_chooser_field (const bp_step *step, unsigned n);
/* Make lane N of STEP take CHOICE: a lane of its window, that plus the
   window's size for b, or BP_PICK_ZERO.  STEP's i and CONSTANT start as zero.
 */
void bp_encode_choice (bp_step *step, bp_mask *constant, unsigned n,
                       int choice);

#endif
