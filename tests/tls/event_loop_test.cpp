// An application that sleeps unless the events say otherwise never misses anything.
#include "tls/pair.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

// One end, with a transport that takes and gives a random part of what it could.
class Sleeper {
 public:
  Sleeper(tls::Connection& connection, Buffer to_write, Seeded& seeded)
      : to_write_{std::move(to_write)}, connection_{connection}, seeded_{seeded} {}

  // Whether anything that the last events asked for has come about.
  bool is_due(const Sleeper& peer) const {
    return is_new_ || events_.working || events_.data ||
           (events_.send && pipe_.size() < pipe_size) || (events_.receive && !peer.pipe_.empty()) ||
           (events_.writable && written_ < to_write_.size());
  }

  // Handles some of the events, and polls once.
  void wake(Sleeper& peer) {
    if (events_.send && is_lucky()) send();
    if (events_.receive && is_lucky()) receive(peer.pipe_);
    if (events_.writable && written_ < to_write_.size() && is_lucky()) {
      const std::size_t count = connection_.write(Bytes{to_write_}.subspan(written_));
      CHECK(count != 0);
      written_ += count;
      if (seeded_.below(8) == 0) (void)connection_.update_keys();
    }
    if (events_.data && is_lucky()) {
      longest_record = std::max(longest_record, connection_.data().size());
      Buffer piece(part_of(connection_.data().size()));
      CHECK(connection_.read(piece) == piece.size());
      got = std::move(got) + piece;
    }
    events_ = connection_.poll(0);
    is_new_ = false;
  }

  void close() {
    connection_.close();
    is_new_ = true;
  }
  bool is_closed() const { return events_.closed; }
  const Buffer& to_write() const { return to_write_; }

  Buffer got;
  std::size_t longest_record = 0;

 private:
  static constexpr std::size_t pipe_size = 3000;

  bool is_lucky() { return seeded_.below(4) != 0; }
  std::size_t part_of(std::size_t size) {
    return std::min(size, 1 + seeded_.below(seeded_.below(4) == 0 ? 7 : 2000));
  }

  void send() {
    const Bytes outgoing = connection_.outgoing();
    const std::size_t count = part_of(std::min(outgoing.size(), pipe_size - pipe_.size()));
    pipe_ = std::move(pipe_) + outgoing.first(count);
    connection_.sent(count);
  }

  void receive(Buffer& pipe) {
    const std::size_t count = part_of(std::min(pipe.size(), connection_.incoming().size()));
    copy_bytes(Bytes{pipe}.first(count), connection_.incoming());
    connection_.received(count);
    pipe.erase(pipe.begin(), pipe.begin() + static_cast<std::ptrdiff_t>(count));
  }

  const Buffer to_write_;
  tls::Connection& connection_;
  Seeded& seeded_;
  tls::Events events_;
  bool is_new_ = true;
  std::size_t written_ = 0;
  Buffer pipe_;  // Sent, and not yet received.
};

void run_until_both_sleep(Sleeper& client, Sleeper& server, Seeded& seeded) {
  for (unsigned turn = 0; client.is_due(server) || server.is_due(client); ++turn) {
    if (turn == 1000000) FAIL("they never sleep");
    const bool is_clients = seeded.below(2) == 0;
    Sleeper &self = is_clients ? client : server, &peer = is_clients ? server : client;
    if (self.is_due(peer)) self.wake(peer);
  }
}

}  // namespace

TEST_CASE("the smallest budget, full records and short reads and writes never stall a connection") {
  constexpr WorkBudget smallest = WorkBudget::smallest(), unlimited;
  for (const Version version : stream_versions) {
    Pair pair{version, Kind::client_certificates};
    for (Party* party : {&pair.client, &pair.server}) {
      party->receive.resize(tls::full_record_size);
      party->send.resize(tls::full_record_size);
    }
    // Only an end without a budget writes full records. Every other round resumes.
    for (unsigned round = 0; round < 6; ++round) {
      INFO(version, ", round ", round);
      pair.client_config.budget = round % 3 == 0 ? unlimited : smallest;
      pair.server_config.budget = round % 3 == 1 ? unlimited : smallest;
      if (round % 2 == 0) pair.store->forget();
      pair.start();
      Sleeper client{*pair.client.connection, pair.seeded.bytes(35000), pair.seeded};
      Sleeper server{*pair.server.connection, pair.seeded.bytes(35000), pair.seeded};
      run_until_both_sleep(client, server, pair.seeded);
      INFO(pair.client.description(), " / ", pair.server.description());
      CHECK(same_bytes(client.got, server.to_write()));
      CHECK(same_bytes(server.got, client.to_write()));
      CHECK(pair.client->is_resumed() == (round % 2 == 1));
      if (round % 3 != 2) CHECK((round % 3 == 0 ? server : client).longest_record == 16384);

      (round % 2 == 0 ? client : server).close();
      run_until_both_sleep(client, server, pair.seeded);
      CHECK((client.is_closed() && server.is_closed()));
      CHECK_OK(pair.client->status());
      CHECK_OK(pair.server->status());
    }
  }
}

TEST_CASE("with the smallest budget, an alert still gets out before the connection is closed") {
  for (const Version version : stream_versions) {
    Pair pair{version};
    pair.name = "other.example";
    pair.client_config.budget = pair.server_config.budget = WorkBudget::smallest();
    pair.client.send.resize(tls::min_send_size);
    pair.start();
    Sleeper client{*pair.client.connection, {}, pair.seeded};
    Sleeper server{*pair.server.connection, {}, pair.seeded};
    run_until_both_sleep(client, server, pair.seeded);
    CHECK(client.is_closed());
    CHECK(pair.server.outcome() == "told bad_certificate");
  }
}
