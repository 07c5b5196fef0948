#pragma once

#include <optional>
#include <string>
#include <string_view>

// Passwords, tokens and keys, by way of OpenSSL. Thread-safe.
namespace firn {

// 256 random bits, in hexadecimal.
std::string NewSecret();

// Salted, and slow on purpose: a tenth of a second or more.
std::string HashPassword(std::string_view password);
// Takes as long with an empty or damaged `hash`, which nothing matches.
bool PasswordMatches(std::string_view password, std::string_view hash);

struct PublicKey {
  std::string der;          // SubjectPublicKeyInfo
  std::string fingerprint;  // "SHA256:" and the digest of `der` in base 64
};
// From base 64, with or without PEM's lines around it. Nothing unless it is RSA of 2048 bits or
// more.
std::optional<PublicKey> ParseRsaPublicKey(std::string_view text);

}  // namespace firn
