#!/usr/bin/perl
# deaf_relay.pl tcp|udp PORT SERVER_PORT
# Carries one client's traffic on loopback, stops hearing the server, and prints `stalled`.
#   tcp  Well after the handshake. It goes on writing until the server has stopped reading too.
#   udp  After the cookie, so the server is left in the middle of a handshake.
use strict;
use warnings;
use IO::Select;
use IO::Socket::INET;

my ($protocol, $port, $server_port) = @ARGV;
STDOUT->autoflush;

sub open_socket { IO::Socket::INET->new(Proto => $protocol, @_) or die "relay: $!\n" }
my $front = open_socket(LocalAddr => "127.0.0.1:$port", $protocol eq 'tcp' ? (Listen => 1) : ());
my $server = open_socket(PeerAddr => "127.0.0.1:$server_port");
my $client;

if ($protocol eq 'tcp') {
  $client = $front->accept;
  my $carried = 0;
  while (IO::Select->new($server)->can_write(1)) {
    for my $from (IO::Select->new($client, $carried < 10000 ? $server : ())->can_read) {
      sysread $from, my $bytes, 16384 or die "relay: an end has closed\n";
      syswrite $from == $client ? $server : $client, $bytes;
      $carried += length $bytes if $from == $client;
    }
  }
} else {
  # Until the server sends a protected record of DTLS 1.3, alone or after its ServerHello.
  while (1) {
    my ($from) = IO::Select->new($front, $server)->can_read or next;
    my $sender = $from->recv(my $datagram, 65536);
    if ($from == $front) {
      $client = $sender;
      $server->send($datagram);
    } else {
      last if ord $datagram != 22 || length $datagram > 13 + unpack 'x11 n', $datagram;
      $front->send($datagram, 0, $client);
    }
  }
}
print "stalled\n";
sleep;
