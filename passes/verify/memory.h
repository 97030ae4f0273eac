/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory for running GIMPLE on concrete values.

   Each variable is given an address when it is first met.  A byte that was not
   stored and is not constant is random.  */

#ifndef BITPERM_VERIFY_MEMORY_H
#define BITPERM_VERIFY_MEMORY_H

#include "verify/trials.h"

namespace bitperm
{

/* SIZE bits, from BIT bits past ADDRESS, in the order of memory.  */
struct bit_range
{
  uint64_t address;
  unsigned bit;
  uint64_t size;
};

class concrete_memory
{
public:
  ~concrete_memory () { bp_release (&arena); }
  /* Forget all stores, and take random bytes from INPUTS.  */
  void start_trial (const input_source *inputs);

  /* OBJECT is a declaration or a constant.  */
  uint64_t address_of (tree object);
  /* The object that holds all of RANGE, or null.  */
  tree object_at (bit_range range) const;

  /* Fails for a constant that is large, or holds an address.  */
  bool read (bit_range range, wide_int *value);
  /* For such a constant: GCC's expression for it as a TYPE, or null.  */
  tree read_symbolic (bit_range range, tree type) const;
  /* Fails unless RANGE is in an object, or the memory is flat.  */
  bool write (bit_range range, const wide_int &value);

  /* Make random what STMT may store, or everything if it is null.  */
  void scramble (gimple *stmt);

  /* The objects that were stored to, with a null for any other store.  */
  auto_vec<tree> written;

  /* Any address can be stored to, and each byte's accesses are listed.  */
  bool is_flat = false;
  auto_vec<uint64_t> bytes_read, bytes_stored;
  /* Have RANGE start as VALUE, in each run until PRESETS is emptied.  */
  void preset (bit_range range, const wide_int &value);
  hash_map<int_hash<uint64_t, 0>, unsigned char> presets;

private:
  struct object
  {
    tree base;
    uint64_t address, size;
    /* Null if it is all zeros, and error_mark_node if it is not constant.  */
    tree initialiser;
    /* Null if that is large, or holds an address.  */
    const unsigned char *image;
    unsigned generation;
  };
  /* It holds until its object's generation changes.  */
  struct stored_byte
  {
    unsigned generation;
    unsigned char value;
  };

  const object *find (bit_range range) const;
  int byte_at (const object *owner, uint64_t address);

  const input_source *inputs = NULL;
  auto_vec<object> objects;
  hash_map<int_hash<uint64_t, 0>, stored_byte> stores;
  bp_arena arena = {};
  /* For memory that is in no object.  */
  unsigned generation = 0;
};

} // namespace bitperm

#endif
