// Downloads a file over HTTPS, as a device would fetch an update. It takes the name OUTPUT only
// once all of it has come.
#include <charconv>
#include <cstdio>
#include <ferrule/tls/tls.hpp>
#include <string>

#include "posix.h"

using namespace ferrule;

namespace {

// What is listed is what is linked.
constexpr std::array versions{&tls::tls13_client, &tls::tls12_client};
constexpr std::array suites{&tls::tls13_aes128_gcm_sha256, &tls::ecdhe_ecdsa_aes128_gcm_sha256,
                            &tls::ecdhe_rsa_aes128_gcm_sha256};
constexpr std::array groups{&tls::x25519, &tls::secp256r1};
constexpr std::array schemes{&pki::ecdsa_p256_sha256, &pki::ecdsa_p384_sha384, &pki::rsa_pss_sha256,
                             &pki::rsa_pkcs1_sha256};

std::uint8_t receive_buffer[tls::full_record_size], send_buffer[1024];
std::uint8_t scratch[tls::client_scratch_size];

// Reads an HTTP/1.0 response in pieces of any size, and writes its body to a file.
class Download {
 public:
  explicit Download(std::FILE* file) : file_{file} {}

  Status take(Bytes piece) {
    for (; !has_head_ && !piece.empty(); piece = piece.subspan(1)) {
      if (!take_head(static_cast<char>(piece.front()))) return Status::cancelled;
    }
    size_ += piece.size();
    if (std::fwrite(piece.data(), 1, piece.size(), file_) == piece.size()) return Status::ok;
    problem_ = "the output cannot be written";
    return Status::cancelled;
  }

  // Many servers hang up without close_notify. Then only the length shows that nothing was cut off.
  bool is_whole(Status ending) const {
    if (!has_head_) return false;
    if (!length_) return ending == Status::ok;
    return size_ == length_ && (ending == Status::ok || ending == Status::connection_truncated);
  }

  const char* problem() const { return problem_; }

 private:
  bool take_head(char next) {
    if (next != '\n') {
      const char lower = next >= 'A' && next <= 'Z' ? static_cast<char>(next - 'A' + 'a') : next;
      if (next != '\r' && line_size_ < line_.size()) line_[line_size_++] = lower;
      return true;
    }
    const std::string_view line{line_.data(), std::exchange(line_size_, 0)};
    constexpr std::string_view length_field = "content-length: ";
    if (std::exchange(is_first_line_, false)) {
      if (line.starts_with("http/1.0 200") || line.starts_with("http/1.1 200")) return true;
      problem_ = "the server's answer is not 200 OK";
      return false;
    }
    if (line.starts_with(length_field)) {
      std::from_chars(line.data() + length_field.size(), line.data() + line.size(),
                      length_.emplace());
    }
    has_head_ = line.empty();
    return true;
  }

  std::FILE* file_;
  std::array<char, 64> line_{};  // The start of the line so far, in lower case.
  std::size_t line_size_ = 0;
  bool is_first_line_ = true, has_head_ = false;
  std::optional<std::uint64_t> length_;
  std::uint64_t size_ = 0;
  const char* problem_ = "the answer is not as long as it says";
};

// Says why on standard error if it fails.
bool fetch(tls::Client& client, int socket, const char* name, const char* path, std::FILE* file) {
  tls::Blocking link{
      client,
      {.send = socket_send, .receive = socket_receive, .context = &socket, .timeout = 30000}};
  const std::string request =
      std::string{"GET "} + path + " HTTP/1.0\r\nHost: " + name + "\r\n\r\n";
  Download download{file};
  Status status = link.write(bytes_of(request));
  if (status == Status::ok)
    status = link.read_to_end([&](Bytes got) { return download.take(got); });
  if (download.is_whole(status)) return true;

  std::array<char, tls::Failure::description_size> text{};
  const char* reason = status == Status::transport_timed_out ? message(status) : download.problem();
  if (client.status() != Status::ok) reason = client.failure().describe(text).data();
  std::fprintf(stderr, "%s\n", reason);
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 7) {
    std::fprintf(stderr, "Usage: %s ADDRESS PORT NAME CA_FILE PATH OUTPUT\n", argv[0]);
    return 2;
  }
  const char *const name = argv[3], *const path = argv[5], *const output = argv[6];
  const ferrule_bytes_t roots = read_certificates(argv[4]);
  const pki::ChainPolicy trust{pki::TrustAnchors{Bytes{roots.data, roots.size}}, schemes,
                               pki::TimePolicy::clock(unix_time)};
  const tls::ClientConfig config{
      .versions = versions, .suites = suites, .groups = groups, .trust = trust};
  Random random{board_entropy};
  tls::Client client{config, name, random, {receive_buffer, send_buffer, scratch}};
  const int socket = tcp_connect(argv[1], argv[2]);

  const std::string partial = std::string{output} + ".part";
  std::FILE* const file = std::fopen(partial.c_str(), "wb");
  if (file == nullptr) {
    std::perror(partial.c_str());
    return 1;
  }
  const bool has_come = fetch(client, socket, name, path, file);
  if (std::fclose(file) == 0 && has_come && std::rename(partial.c_str(), output) == 0) return 0;
  if (has_come) std::perror(output);
  std::remove(partial.c_str());
  return 1;
}
