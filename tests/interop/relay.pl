#!/usr/bin/perl
# relay.pl PORT SERVER_PORT [--move] [--drop N] [--among PATTERN]
# Carries one DTLS client's datagrams on loopback, and prints a line for each: its sender, its size,
# and of its first record `cid` if it has a connection ID, and in DTLS 1.3 the epoch's low two bits.
#   --move    As a NAT that has forgotten the client: after its Finished, its datagrams come from a
#             new port, and the old one is closed
#   --drop N  Loses the Nth datagram, counting both directions
#   --among   Counts only those whose line matches
use strict;
use warnings;
use Getopt::Long;
use IO::Select;
use IO::Socket::INET;

my ($must_move, $dropped, $among) = (0, 0, '.');
GetOptions('move' => \$must_move, 'drop=i' => \$dropped, 'among=s' => \$among) or exit 2;
my ($port, $server_port) = @ARGV;
STDOUT->autoflush;

sub udp { IO::Socket::INET->new(Proto => 'udp', LocalAddr => '127.0.0.1', @_) or die "relay: $!\n" }
sub to_server { udp(PeerAddr => '127.0.0.1', PeerPort => $server_port) }

# RFC 9146, section 4, and RFC 9147, section 4.
sub has_id { $_[0] == 25 || ($_[0] & 0xf0) == 0x30 }
sub is_unified { ($_[0] & 0xe0) == 0x20 }

sub follows_finished {
  my ($first, $epoch, $sequence) = unpack 'C x2 n x2 N', shift;
  return is_unified($first) ? ($first & 3) == 3 : $epoch > 0 && $sequence > 0;
}

my ($front, $back) = (udp(LocalPort => $port), to_server());
my ($client, $count);
while (1) {
  my ($socket) = IO::Select->new($front, $back)->can_read or next;
  my $from = $socket->recv(my $datagram, 65536) or next;
  my $is_clients = $socket == $front;
  my $first = ord $datagram;
  my $line = sprintf '%s %d%s%s', $is_clients ? 'client' : 'server', length $datagram,
    has_id($first) ? ' cid' : '', is_unified($first) ? ' epoch ' . ($first & 3) : '';
  my $is_lost = $line =~ $among && ++$count == $dropped;
  print $line, $is_lost ? " lost\n" : "\n";
  next if $is_lost;
  if ($is_clients) {
    $client = $from;
    if ($must_move && follows_finished($datagram)) {
      ($back, $must_move) = (to_server(), 0);
      print "moved\n";
    }
    $back->send($datagram);
  } else {
    $front->send($datagram, 0, $client);
  }
}
