/* A patch of permute must reach its caller.  */
/* { dg-do compile } */
/* { dg-options "-flive-patching=inline-only-static" } */

#include "callee.h"
/* { dg-final { scan-function caller {permute} } } */
