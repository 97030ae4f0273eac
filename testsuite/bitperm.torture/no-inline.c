/* The user forbids a function to be absorbed in its caller.  */
/* { dg-do compile } */
/* { dg-options "-fno-inline -fno-ipa-cp" } */

#include "callee.h"
/* { dg-final { scan-function caller {permute} } } */
