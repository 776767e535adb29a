// ferrule cert embed FILE [--symbol NAME]
#include <algorithm>
#include <cctype>

#include "ferrule/pki/format.hpp"
#include "tool/command.hpp"
#include "tool/credentials.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

bool is_c_identifier(std::string_view name) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, is_allowed);
}

// `printable` is ASCII. Nothing in it may end the comment, open another, or be a trigraph.
std::string comment_line(std::string_view printable) {
  std::string line = "    /* ";
  for (const char c : printable) {
    const std::string pair{line.back(), c};
    const bool is_syntax = pair == "*/" || pair == "/*" || pair == "??";
    line += is_syntax ? "\\x" + to_hex(bytes_of(pair).last(1)) : std::string{c};
  }
  return line + " */\n";
}

std::string initializer_lines(Bytes bytes) {
  constexpr std::size_t per_line = 16;
  std::string lines;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    lines += (i % per_line == 0 ? "    0x" : " 0x") + to_hex(bytes.subspan(i, 1)) + ",";
    if ((i + 1) % per_line == 0 || i + 1 == bytes.size()) lines += "\n";
  }
  return lines;
}

std::string annotated_lines(const pki::Certificate& certificate) {
  std::array<char, 256> buffer{};
  std::string about{pki::format_name(certificate.subject, buffer)};
  about.append("; ").append(pki::format_key(certificate.public_key, buffer));
  about.append("; until ").append(pki::format_time(certificate.not_after, buffer));
  return comment_line(about) + initializer_lines(certificate.der);
}

}  // namespace

void cert_embed_command(CommandLine& line) {
  std::string path;
  std::string symbol = "trust_anchors";
  line.required("FILE", path, "Certificates in PEM or DER; - is standard input");
  line.optional("--symbol", symbol, "The array's name; trust_anchors by default", "NAME");
  line.parse();
  if (!is_c_identifier(symbol)) {
    throw UsageError{"--symbol '" + symbol + "' is not a C name: use letters, digits and _"};
  }

  const CertificateFile file{path};
  std::string initializer;
  std::size_t position = 0;
  for (const Bytes der : file.bundle()) {
    const Result<pki::Certificate> certificate = pki::Certificate::parse(der);
    check(certificate.status(), path + ": certificate " + std::to_string(position++));
    initializer += annotated_lines(certificate.value());
  }

  const std::string size = std::to_string(file.bundle().der().size());
  const std::string array = "const uint8_t " + symbol + "[" + size + "]";
  const std::string length = "const size_t " + symbol + "_size";
  std::string source =
      "/* Written by `ferrule cert embed`: DER certificates, back to back. This is C and C++.\n"
      " * Include it in one file, or compile it alone and copy the two declarations. */\n"
      "#include <stddef.h>\n#include <stdint.h>\n\n"
      "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
  source += "extern " + array + ";\nextern " + length + ";\n#ifdef __cplusplus\n}\n#endif\n\n";
  source += length + " = " + size + ";\n" + array + " = {\n" + initializer + "};\n";
  print(source);
}

}  // namespace ferrule::tool
