#include "ferrule/crypto/task.hpp"

namespace ferrule {

void Task::cancel() {
  if (is_running()) (void)act_(std::exchange(operation_, nullptr), Action::destroy);
}

Status Task::advance(Action action) {
  if (!is_running()) return Status::wrong_state;
  const Status status = act_(operation_, action);
  if (status != Status::pending) cancel();
  return status;
}

}  // namespace ferrule
