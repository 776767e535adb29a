// Pending jobs and build-time switches, on toy jobs and engines.
#include "job/dispatcher.hpp"

#include "support/locks.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using job::Outcome;
using test::is_free;

namespace {

struct Toy {
  static constexpr JobKind kind = JobKind::modexp;
  Route route;
  EngineId ran_on = EngineId::none;
  job::Progress progress{};
};

struct Slow {
  static constexpr EngineId id = EngineId::user_2;
  static constexpr const char* name = "slow";
  static constexpr bool needs_lock = true;
  static inline int cancellations = 0;

  static Outcome run(Toy& job) {
    if (++job.progress.step < 3) return Outcome::pending;
    job.ran_on = id;
    return Outcome::done;
  }
  static void cancel(Toy& /*job*/) { ++cancellations; }
};

struct Instant {
  static constexpr EngineId id = EngineId::software;
  static constexpr const char* name = "instant";

  static Outcome run(Toy& job) {
    job.ran_on = id;
    return Outcome::done;
  }
};

template <class... Engine>
using Board = job::Dispatcher<job::Engines<Engine...>, job::Counters>;
using Both = Board<Slow, Instant>;

}  // namespace

TEST_CASE("a pending job keeps its engine, while other jobs go to software or wait") {
  Toy first{};
  REQUIRE(Both::run(first) == Outcome::pending);
  CHECK_FALSE(is_free(Slow::id));

  Toy second{}, insistent{Route::hardware_only()};
  CHECK(Both::run(second) == Outcome::done);
  CHECK(second.ran_on == Instant::id);
  CHECK(Both::run(insistent) == Outcome::busy);

  // Switching the engine off does not strand the job.
  Both::ledger(Slow::id)->switches.set(Toy::kind, false);
  CHECK(Both::run(first) == Outcome::pending);
  CHECK(Both::run(first) == Outcome::done);
  Both::ledger(Slow::id)->switches.set(Toy::kind, true);
  CHECK(first.ran_on == Slow::id);
  CHECK(is_free(Slow::id));
  CHECK(Both::run(insistent) == Outcome::pending);
}

TEST_CASE("destroying a pending job cancels it and frees its engine") {
  Slow::cancellations = 0;
  {
    Toy abandoned{};
    REQUIRE(Both::run(abandoned) == Outcome::pending);
  }
  CHECK(Slow::cancellations == 1);
  CHECK(is_free(Slow::id));
  {
    Toy finished{};
    while (Both::run(finished) == Outcome::pending) continue;
  }
  CHECK(Slow::cancellations == 1);
}

TEST_CASE("a job left out of an engine at build time goes to the next") {
  using Trimmed = job::Without<Slow, JobKind::aes_ctr, JobKind::modexp>;
  static_assert(!job::Handles<Trimmed, Toy>);
  static_assert(!job::Handles<job::Without<Trimmed, JobKind::hmac>, Toy>);
  static_assert(job::Handles<job::Without<Slow, JobKind::hmac>, Toy>);
  Toy toy{};
  CHECK(Board<Trimmed, Instant>::run(toy) == Outcome::done);
  CHECK(toy.ran_on == Instant::id);
}

TEST_CASE("a board with no software copy waits for its busy engine") {
  using HardwareOnly = Board<Slow, job::Without<Instant, JobKind::modexp>>;
  Toy first{}, second{};
  REQUIRE(HardwareOnly::run(first) == Outcome::pending);
  CHECK(HardwareOnly::run(second) == Outcome::busy);
  first.progress.cancel();
  CHECK(HardwareOnly::run(second) == Outcome::pending);
}
