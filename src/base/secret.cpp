#include "base/secret.h"

#include <fmt/core.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/x509.h>

#include <cctype>
#include <memory>

#include "base/encoding.h"
#include "base/error.h"
#include "base/sha256.h"

namespace firn {
namespace {

// A hash is this, the salt and the key, both in hexadecimal. The name fixes the number of rounds.
constexpr std::string_view kHashScheme = "pbkdf2-sha256-600000$";
constexpr int kHashRounds = 600'000;
constexpr size_t kSaltDigits = 32;

const unsigned char* BytesOf(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string HashWithSalt(std::string_view password, std::string_view salt) {
  Sha256Digest key{};
  FIRN_CHECK(PKCS5_PBKDF2_HMAC(password.data(), static_cast<int>(password.size()), BytesOf(salt),
                               static_cast<int>(salt.size()), kHashRounds, EVP_sha256(),
                               static_cast<int>(key.size()), key.data()) == 1);
  return fmt::format("{}{}${}", kHashScheme, salt, EncodeHex(std::string(key.begin(), key.end())));
}

std::string WithoutArmour(std::string_view text) {
  std::string bare(text);
  for (const std::string_view line : {"-----BEGIN PUBLIC KEY-----", "-----END PUBLIC KEY-----"}) {
    if (const size_t at = bare.find(line); at != std::string::npos) bare.erase(at, line.size());
  }
  std::erase_if(bare, [](unsigned char c) { return std::isspace(c) != 0; });
  return bare;
}

}  // namespace

std::string NewSecret() {
  Sha256Digest bytes{};
  FIRN_CHECK(RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) == 1);
  return EncodeHex(std::string(bytes.begin(), bytes.end()));
}

std::string HashPassword(std::string_view password) {
  return HashWithSalt(password, NewSecret().substr(0, kSaltDigits));
}

bool PasswordMatches(std::string_view password, std::string_view hash) {
  const std::string computed = HashWithSalt(
      password, hash.starts_with(kHashScheme) ? hash.substr(kHashScheme.size(), kSaltDigits) : "");
  return computed.size() == hash.size() &&
         CRYPTO_memcmp(computed.data(), hash.data(), hash.size()) == 0;
}

std::optional<PublicKey> ParseRsaPublicKey(std::string_view text) {
  constexpr int kFewestBits = 2048;
  const std::string der = DecodeBase64(WithoutArmour(text)).value_or("");
  const unsigned char* next = BytesOf(der);
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      d2i_PUBKEY(nullptr, &next, std::ssize(der)), EVP_PKEY_free);
  ERR_clear_error();
  if (!key || next != BytesOf(der) + der.size() || EVP_PKEY_is_a(key.get(), "RSA") != 1 ||
      EVP_PKEY_get_bits(key.get()) < kFewestBits) {
    return std::nullopt;
  }
  const Sha256Digest digest = Sha256(der);
  return PublicKey{der, "SHA256:" + EncodeBase64(std::string(digest.begin(), digest.end()))};
}

}  // namespace firn
