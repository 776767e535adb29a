// Connections that are cut off at every step of the handshake, on a board whose one device has a
// lock and answers late. The buffers, the saved session and the ticket keys are used over and over.
#include "endurance/scale.hpp"
#include "support/locks.hpp"
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

enum class Cut { destroyed, client_closes, server_closes, client_transport, server_transport };
constexpr std::array every_cut{Cut::destroyed, Cut::client_closes, Cut::server_closes,
                               Cut::client_transport, Cut::server_transport};
constexpr EngineId slow_device = EngineId::user_1;

struct CutTally {
  std::size_t connections = 0, while_locked = 0;
};

class Cutter {
 public:
  Cutter(Version version, Kind kind, WorkBudget budget, CutTally& tally)
      : pair_{version, kind}, resumes_{kind == Kind::resumed}, tally_{tally} {
    const Route route = Route::prefer(slow_device);
    REQUIRE_OK(key_.set(test_leaf().key.scalar(), route));
    pair_.server_config.identities = {&identity_, 1};
    if (kind == Kind::client_certificates) pair_.client_config.identities = {&identity_, 1};
    pair_.client_config.route = pair_.server_config.route = route;
    pair_.client_config.budget = pair_.server_config.budget = budget;
  }

  void cut_at_every_step() {
    bool has_more = true;
    for (std::size_t steps = 0; has_more; ++steps) {
      for (const Cut cut : every_cut) {
        if (!is_full_size() && cut != every_cut[steps % every_cut.size()]) continue;
        INFO("cut ", static_cast<int>(cut), " after ", steps, " steps");
        has_more = start_and_run(steps);
        ++tally_.connections;
        if (!is_free(slow_device)) ++tally_.while_locked;
        cut == Cut::destroyed ? pair_.drop_connections() : end_by(cut);
        check_nothing_is_held();
        if (resumes_) check_session_survives(cut);
      }
    }
    if (!resumes_) pair_.store->forget();
    CHECK(pair_.resumes() == resumes_);
    pair_.check_echo();
  }

 private:
  // Whether the handshake has further steps.
  bool start_and_run(std::size_t steps) {
    pair_.drop_connections();
    if (!resumes_) pair_.store->forget();
    pair_.start();
    bool has_moved = true;
    for (std::size_t i = 0; i < steps; ++i) has_moved = pair_.step();
    return has_moved;
  }

  void end_by(Cut cut) {
    const bool is_clients = cut == Cut::client_closes || cut == Cut::client_transport;
    const bool closes = cut == Cut::client_closes || cut == Cut::server_closes;
    const Party& first =
        is_clients || pair_.server.connection == nullptr ? pair_.client : pair_.server;
    const bool was_established = first->is_established();
    closes ? first->close() : first->transport_closed();
    pair_.wait_out();
    INFO(pair_.client.description(), " / ", pair_.server.description());
    if (closes && !was_established) CHECK(first->status() == Status::cancelled);
    if (!closes) {
      CHECK((first->status() == Status::handshake_abandoned ||
             first->status() == Status::connection_truncated));
    }

    for (const Party* party : {&pair_.client, &pair_.server}) {
      if (party->connection == nullptr) continue;
      (*party)->transport_closed();
      pair_.run();
      CHECK((*party)->poll(0).closed);
      // Only an orderly close of a whole connection is a success.
      if ((*party)->status() == Status::ok) CHECK((closes && (*party)->is_established()));
    }
  }

  void check_nothing_is_held() {
    REQUIRE(is_free(slow_device));
    for (const Party* party : {&pair_.client, &pair_.server}) {
      REQUIRE(party->scratch == Buffer(party->scratch.size()));
    }
  }

  // Under a budget, a server of version 1.3 can be closed after its Finished and before its change
  // of key. The client cannot read that alert, and such an error ends a session.
  void check_session_survives(Cut cut) {
    if (!pair_.store->saved().empty()) return;
    REQUIRE((cut == Cut::server_closes && is_13(pair_.version)));
    REQUIRE(pair_.client->status() == Status::record_damaged);
    pair_.establish();
  }

  EcPrivateKey<P256> key_;
  const tls::Identity identity_{pki::Bundle{test_leaf().der}, key_};
  Pair pair_;
  bool resumes_;
  CutTally& tally_;
};

}  // namespace

TEST_CASE("connections cut at every step leave nothing locked, and the next one works") {
  const std::vector kinds = is_full_size() ? std::vector{Kind::client_certificates, Kind::resumed,
                                                         Kind::ecdhe_psk, Kind::retried}
                                           : std::vector{Kind::client_certificates};
  const std::size_t wanted = is_full_size() ? 10000 : 1;
  CutTally tally;
  for (unsigned round = 0; tally.connections < wanted; ++round) {
    const WorkBudget budget = round % 2 == 0 ? WorkBudget{} : WorkBudget::smallest();
    for (const Version version : every_version) {
      const std::size_t locked_before = tally.while_locked;
      for (const Kind kind : kinds) {
        INFO(version, ", kind ", static_cast<int>(kind), ", round ", round);
        Cutter{version, kind, budget, tally}.cut_at_every_step();
      }
      CHECK(tally.while_locked > locked_before);
      show_progress(std::string{name(version)} + ": " + std::to_string(tally.connections) +
                    " connections cut so far, " + std::to_string(tally.while_locked) +
                    " of them with the device locked");
    }
  }
}
