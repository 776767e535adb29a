# shellcheck shell=bash
# An nginx and a libcoap server of the tests' own. Each sets `port`. nginx shows the certificate
# `p256`, and serves the test file's folder.

# nginx_server [DIRECTIVE...]
nginx_server() {
  port="$(free_port)"
  cat >nginx.conf <<END
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  $(printf '%s_temp_path .; ' client_body proxy fastcgi uwsgi scgi)
  server {
    listen 127.0.0.1:$port ssl;
    ssl_protocols TLSv1.2 TLSv1.3;
    ssl_certificate p256.pem; ssl_certificate_key p256.key;
    root $BATS_FILE_TMPDIR;
    location = /about {
      return 200 "\$ssl_protocol name=\$ssl_server_name client=\$ssl_client_s_dn resumed=\$ssl_session_reused";
    }
    $*
  }
}
END
  start_server "$port" env PATH="$PATH:/usr/sbin" nginx -e stderr -p "$PWD" -c nginx.conf
}

# coap_server LIBRARY OPTION...: it takes the port below for CoAP in the clear.
coap_server() {
  while port="$(free_port)" && port_in_use $((port - 1)); do :; done
  start_server "$port" "coap-server-$1" -A 127.0.0.1 -p $((port - 1)) "${@:2}"
}
