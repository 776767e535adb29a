#include "tls/dtls/framing.hpp"

#include "ferrule/tls/listener.hpp"

namespace ferrule::tls {
namespace detail {

Result<Framed> Framed::parse(Reader& datagram, std::size_t id_size) {
  const Bytes start = datagram.unread();
  Framed record;
  record.first = datagram.u8();
  bool has_length = true;
  if (record.is_unified()) {
    if ((record.first & unified::has_id) != 0) record.id = datagram.take(id_size);
    record.masked_sequence = datagram.take((record.first & unified::long_sequence) != 0 ? 2 : 1);
    has_length = (record.first & unified::has_length) != 0;
  } else {
    record.version = datagram.u16();
    record.number = datagram.u64();
    if (record.type() == ContentType::with_connection_id) record.id = datagram.take(id_size);
    if (record.version >> 8 != dtls10_code >> 8) datagram.fail(Status::not_tls);
  }
  const std::size_t size = has_length ? datagram.u16() : datagram.unread().size();
  record.header = start.first(start.size() - datagram.unread().size());
  record.body = datagram.take(size);
  FERRULE_TRY(datagram.status());
  return record;
}

void write_full_header(Writer& writer, ContentType type, std::uint16_t version, RecordNumber number,
                       Bytes id, std::size_t body_size) {
  writer.u8(static_cast<std::uint8_t>(type));
  writer.u16(version);
  writer.u64(number);
  writer.bytes(id);
  writer.u16(static_cast<std::uint16_t>(body_size));
}

DatagramAssociatedData::DatagramAssociatedData(ContentType type, std::uint16_t version,
                                               RecordNumber number, Bytes id,
                                               std::size_t text_size) {
  Writer writer{storage_};
  if (id.empty()) {
    writer.bytes(associated_data_12(number, type, version, text_size));
  } else {
    writer.u64(UINT64_MAX);
    writer.u8(static_cast<std::uint8_t>(type));
    writer.u8(static_cast<std::uint8_t>(id.size()));
    write_full_header(writer, type, version, number, id, text_size);
  }
  size_ = writer.written().size();
}

Result<Fragment> Fragment::parse(Reader& record) {
  const Fragment fragment{MessageType{record.u8()}, record.u24(), record.u16(), record.u24(),
                          record.prefixed24().rest()};
  if (fragment.end() > fragment.message_size) record.fail(Status::message_malformed);
  FERRULE_TRY(record.status());
  return fragment;
}

void Fragment::write_header(Writer& writer, std::size_t size) const {
  writer.u8(static_cast<std::uint8_t>(type));
  writer.u24(message_size);
  writer.u16(message_number);
  writer.u24(offset);
  writer.u24(static_cast<std::uint32_t>(size));
}

}  // namespace detail

Bytes connection_id_in(Bytes datagram, std::size_t size) {
  Reader reader{datagram};
  return detail::Framed::parse(reader, size)->id;
}

bool is_client_hello(Bytes datagram) {
  Reader reader{datagram};
  const Result<detail::Framed> record = detail::Framed::parse(reader, 0);
  if (record->type() != detail::ContentType::handshake) return false;
  Reader body{record->body};
  return detail::epoch_of(record->number) == 0 &&
         detail::Fragment::parse(body)->type == detail::MessageType::client_hello;
}

}  // namespace ferrule::tls
