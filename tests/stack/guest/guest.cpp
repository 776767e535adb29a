#include "guest.hpp"

#include "crypto/drbg_mechanism.hpp"

namespace ferrule::test::guest {

constinit const EntropySource entropy{
    [](void* /*context*/, MutableBytes output) -> Result<std::size_t> {
      tell(Event::entropy_wanted, "entropy", output.data(), output.size());
      return output.size();
    },
    nullptr, 8};

constinit const ferrule_entropy_t c_entropy{
    [](void* /*context*/, std::uint8_t* output, std::size_t size, std::size_t* written) {
      *written = entropy.read(nullptr, {output, size}).value();
      return ferrule_status_t{};
    },
    nullptr, 8};

constinit const DrbgMechanism shown_drbg{
    [](void* storage, Route route) { hmac_drbg_sha256.create(storage, route); },
    [](void* storage, const Bytes& seed, const Bytes& personalization) {
      show_secret("seed", seed);
      return hmac_drbg_sha256.seed(storage, seed, personalization);
    },
    [](void* storage, const MutableBytes& output) {
      const Status status = hmac_drbg_sha256.generate(storage, output);
      show_secret("draw", output);
      return status;
    }};

// The first input names the scenario.
extern "C" std::uint32_t run_scenario(Inputs inputs) {
  for (const Scenarios* family :
       {&cipher_scenarios, &hash_scenarios, &curve_scenarios, &modular_scenarios,
        &lattice_scenarios, &certificate_scenarios, &tls_scenarios, &psa_scenarios, &c_scenarios,
        &faulty_scenarios}) {
    for (const Scenario& scenario : *family) {
      if (scenario.name == text_of(inputs[0])) return std::uint32_t(scenario.run(inputs + 1));
    }
  }
  return std::uint32_t(Status::no_engine);
}

}  // namespace ferrule::test::guest
