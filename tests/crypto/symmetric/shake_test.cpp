// SHAKE against OpenSSL, through the API and as other kernels use it.
#include "ferrule/crypto/shake.hpp"

#include <openssl/evp.h>

#include "kernel/keccak/keccak.hpp"
#include "support/reference.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

Buffer reference_shake(const EVP_MD* algorithm, Bytes message, std::size_t size) {
  Buffer output(size);
  EVP_MD_CTX* context = EVP_MD_CTX_new();
  CHECK(EVP_DigestInit_ex(context, algorithm, nullptr) == 1);
  CHECK(EVP_DigestUpdate(context, message.data(), message.size()) == 1);
  CHECK(EVP_DigestFinalXOF(context, output.data(), size) == 1);
  EVP_MD_CTX_free(context);
  return output;
}

template <class Kernel>
void check_shake(const EVP_MD* algorithm, decltype(shake128)& whole, Shake&& running) {
  Seeded seeded{Kernel::rate};
  for (std::size_t size = 0; size < 350; ++size) {
    const Buffer message = seeded.bytes(size);
    const Buffer expected = reference_shake(algorithm, message, 350 - size);
    Buffer output(expected.size()), from_kernel = output, from_pieces = output;
    CHECK_OK(whole(message, output, {}));
    CHECK(output == expected);
    Kernel::of({Bytes{message}.first(size / 3), Bytes{message}.subspan(size / 3)}, from_kernel);
    CHECK(from_kernel == expected);

    running.reset();
    seeded.split(Bytes{message}, [&](Bytes piece) { running.update(piece); });
    seeded.split(MutableBytes{from_pieces},
                 [&](MutableBytes piece) { CHECK_OK(running.squeeze(piece)); });
    CHECK(from_pieces == expected);
  }
}

}  // namespace

TEST_CASE("SHAKE matches OpenSSL however its input and output are split") {
  check_shake<kernel::Shake128>(EVP_shake128(), shake128, Shake128{});
  check_shake<kernel::Shake256>(EVP_shake256(), shake256, Shake256{});
}

TEST_CASE("SHAKE refuses input after output, and a copy made earlier still takes it") {
  Shake128 original;
  original.update(bytes_of("ab"));
  Shake128 copy = original;
  Buffer output(20);
  CHECK_OK(original.squeeze(output));
  original.update(bytes_of("c"));
  CHECK(original.squeeze(output) == Status::input_after_output);
  CHECK(output == Buffer(20));

  copy.update(bytes_of("c"));
  CHECK_OK(copy.squeeze(output));
  CHECK(output == reference_shake(EVP_shake128(), bytes_of("abc"), 20));
}

TEST_CASE("the kernel's SHA-3 matches OpenSSL") {
  Buffer digest(64);
  kernel::Sha3<64>::of({bytes_of("a"), bytes_of("bc")}, digest);
  CHECK(digest == reference::hash("sha3-512", bytes_of("abc")));
}
