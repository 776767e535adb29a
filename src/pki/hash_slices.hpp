// Hashes a long message under a work budget.
#pragma once

#include "ferrule/base/work_budget.hpp"
#include "ferrule/crypto/hash.hpp"

namespace ferrule::pki::detail {

// Takes from `unread` what the budget pays for, and at least half a step's worth unless it is
// spent. Status::pending until nothing is left; then the result of finishing into `digest`.
Status hash_within(WorkBudget& budget, Hash& hash, Bytes& unread, MutableBytes digest);

}  // namespace ferrule::pki::detail
