/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/util/budget.h"

int64_t bp_budget = INT64_MAX;
