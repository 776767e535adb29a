#include "fuzz/framer.hpp"

#include "fuzz/transparent.hpp"
#include "tls/dtls/framing.hpp"

namespace ferrule::fuzz {
namespace {

using namespace tls::detail;

constexpr auto handshake_content = static_cast<std::uint8_t>(ContentType::handshake);

}  // namespace

Buffer Framer::frame_record(const Protection& protection, Bytes event) {
  Reader reader{event};
  const std::uint8_t epoch = reader.u8(), type = reader.u8();
  const bool is_protected = epoch != 0 && protection.tag_size != 0;
  const bool is_13 = is_protected && protection.is_13;
  const Bytes id = is_protected ? protection.connection_id : Bytes{};

  Buffer body(is_protected && !is_13 ? protection.nonce_size : 0, filler);
  append(body, reader.rest());
  if (is_13 || !id.empty()) body.push_back(type);
  if (is_13 && is_datagram_ && body.size() < 8) body.resize(8);  // For the mask's sample.
  if (is_protected) body.insert(body.end(), protection.tag_size, filler);

  Buffer header(full_header_size + id.size());
  Writer writer{header};
  if (!is_datagram_) {
    writer.u8(is_13 ? static_cast<std::uint8_t>(ContentType::application_data) : type);
    writer.u16(code_of(tls::Version::tls12));
  } else if (is_13) {
    writer.u8(static_cast<std::uint8_t>(unified::fixed_bits | unified::long_sequence |
                                        unified::has_length | (id.empty() ? 0 : unified::has_id) |
                                        (epoch & unified::epoch_mask)));
    writer.bytes(id);
    writer.u16(record_number_++);
  } else {
    begin_full_header(writer, id.empty() ? ContentType{type} : ContentType::with_connection_id,
                      record_number(epoch, record_number_++));
    writer.bytes(id);
  }
  writer.u16(static_cast<std::uint16_t>(body.size()));
  return joined({buffer_of(writer.written()), body});
}

std::vector<Buffer> Framer::cut_message(Bytes event) {
  Reader reader{event};
  const std::uint8_t epoch = reader.u8(), cutting = reader.u8();
  const auto type = MessageType{reader.u8()};
  const Bytes body = reader.rest();
  const Buffer whole = is_datagram_
                           ? buffer_of(body)
                           : joined({buffer_of(header_of(type, body.size())), buffer_of(body)});
  const std::size_t step = cutting % 128 != 0 ? cutting % 128 : max_fragment_size;

  Fragment fragment{type, static_cast<std::uint32_t>(body.size()), message_number_++};
  std::vector<Buffer> records;
  do {
    const std::size_t size = std::min(step, whole.size() - fragment.offset);
    Buffer header(fragment_header_size);
    Writer writer{header};
    if (is_datagram_) fragment.write_header(writer, size);
    records.push_back(joined({{epoch, handshake_content},
                              buffer_of(writer.written()),
                              buffer_of(Bytes{whole}.subspan(fragment.offset, size))}));
    fragment.offset += static_cast<std::uint32_t>(size);
  } while (fragment.offset < whole.size());
  if (is_datagram_ && cutting >= 128) std::reverse(records.begin(), records.end());
  return records;
}

void Framer::gather(std::uint8_t epoch, Bytes content, std::vector<Event>& events) {
  Reader fragments{content};
  if (!is_datagram_) append(gathered_, fragments.rest());
  for (Fragment fragment; fragment.read(fragments);) {
    if (fragment.offset == 0) append(gathered_, header_of(fragment.type, fragment.message_size));
    append(gathered_, fragment.bytes);
  }
  for (;;) {
    Reader reader{gathered_};
    const std::uint8_t type = reader.u8();
    const Bytes body = reader.prefixed24().rest();
    if (reader.status() != Status::ok) return;
    events.push_back({Event::message, joined({{epoch, 0, type}, buffer_of(body)})});
    gathered_ = buffer_of(reader.rest());
  }
}

std::vector<Event> Framer::unframe(const Protection& protection, Bytes wire) {
  std::vector<Event> events;
  for (Reader reader{wire}; !reader.empty();) {
    Record record;
    unsigned epoch = 0;
    if (is_datagram_) {
      const Framed framed = Framed::parse(reader, protection.connection_id.size()).value();
      record = {framed.type(), false, framed.body};
      epoch = is_unified(framed.first) ? 4U + (framed.first & unified::epoch_mask)
                                       : epoch_of(framed.number);
    } else {
      record.type = ContentType{reader.u8()};
      reader.u16();
      record.fragment = reader.prefixed16().rest();
      epoch = protection.is_13 ? record.type == ContentType::application_data : has_changed_cipher_;
      if (record.type == ContentType::change_cipher_spec) has_changed_cipher_ = true;
    }
    if (epoch != 0) {
      record.fragment = record.fragment.first(record.fragment.size() - protection.tag_size)
                            .subspan(protection.is_13 ? 0 : protection.nonce_size);
      if (protection.is_13 || !protection.connection_id.empty()) unwrap_inner_plaintext(record);
    }
    const Buffer lead{static_cast<std::uint8_t>(epoch), static_cast<std::uint8_t>(record.type)};
    if (record.type == ContentType::handshake) {
      gather(lead.front(), record.fragment, events);
    } else {
      events.push_back({Event::record, joined({lead, buffer_of(record.fragment)})});
    }
  }
  return events;
}

}  // namespace ferrule::fuzz
