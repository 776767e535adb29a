#include "tls/handshake/key_exchange.hpp"

#include "tls/handshake/handshake.hpp"

namespace ferrule::tls::detail {

void end_key_exchange(Handshake& handshake) {
  handshake.exchange.reset();
  wipe(handshake.shares.secret);
  handshake.shares = {};
  handshake.scratch.give_back_all();
}

Status start_key_exchange(Handshake& handshake, const Group& group) {
  const KeyExchange& exchange = *group.exchange;
  const KeyExchange::Side& side = handshake.traffic.is_client() ? exchange.client : exchange.server;
  end_key_exchange(handshake);
  const std::size_t results_size = side.share_size + exchange.secret_size;
  const Result<MutableBytes> memory = handshake.scratch.take(results_size + side.workspace_size);
  FERRULE_TRY(memory.status());
  handshake.traffic.group = &group;
  handshake.shares = {.random = &handshake.random,
                      .route = handshake.channel.route,
                      .own = memory->first(side.share_size),
                      .secret = memory->subspan(side.share_size, exchange.secret_size)};
  return side.start(handshake.exchange.emplace(memory->subspan(results_size)), handshake.shares);
}

Status make_own_share(Handshake& handshake) {
  if (!handshake.exchange || handshake.shares.has_own) return Status::ok;
  const Status status = handshake.exchange->poll(handshake.channel.budget);
  return handshake.shares.has_own ? Status::ok : handshake.channel.from_task(status);
}

Status agree_on_secret(Handshake& handshake) {
  if (!handshake.exchange) return Status::ok;
  if (handshake.shares.peer.empty()) return Status::message_malformed;
  FERRULE_TRY(handshake.channel.from_task(handshake.exchange->poll(handshake.channel.budget)));
  // Only the workspace follows the secret.
  const Bytes secret = handshake.shares.secret;
  if (handshake.traffic.is_client()) handshake.scratch.give_back(secret.subspan(secret.size()));
  return Status::ok;
}

}  // namespace ferrule::tls::detail
