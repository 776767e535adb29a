description: Cryptography and TLS for microcontrollers, on the ESP32's AES, SHA and big-number units
license: Apache-2.0
targets:
  - esp32
  - esp32c3
dependencies:
  idf: ">=5.0"
