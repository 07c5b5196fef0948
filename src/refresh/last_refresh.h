#pragma once

#include <map>

#include "refresh/graph.h"
#include "store/transaction.h"

namespace firn::refresh {

struct LastRefresh {
  Value state;
  Value message;
  Duration took = 0;
};

// The last refresh that ended, for each of the tables whose history still has one.
std::map<ObjectId, LastRefresh> LastRefreshes(const Ids& tables, store::Transaction& transaction);

}  // namespace firn::refresh
