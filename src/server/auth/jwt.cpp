#include "server/auth/jwt.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include <algorithm>
#include <memory>

#include "base/encoding.h"
#include "base/json/json.h"
#include "base/number/float_text.h"

namespace firn::server {
namespace {

std::string DecodeJwtPart(std::string_view part) {
  std::string text(part);
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  text.append((4 - text.size() % 4) % 4, '=');
  return DecodeBase64(text).value_or("");
}

std::string ClaimsIn(std::string_view part) {
  return json::Parse(DecodeJwtPart(part)).json.value_or("{}");
}

std::string Claim(std::string_view claims, std::string_view name) {
  const auto value = json::Field(claims, name);
  return value ? json::ToText(*value) : "";
}

// Snowflake takes both seconds and milliseconds.
double SecondsClaim(std::string_view claims, std::string_view name) {
  constexpr double kLatestInSeconds = 1e11;
  const double number = ParseFloat(Claim(claims, name)).value_or(0);
  return number > kLatestInSeconds ? number / 1000 : number;
}

const unsigned char* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

bool IsRsaSignature(std::string_view signature, std::string_view message, std::string_view der) {
  const unsigned char* cursor = Unsigned(der);
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      d2i_PUBKEY(nullptr, &cursor, std::ssize(der)), EVP_PKEY_free);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> check(EVP_MD_CTX_new(),
                                                                      EVP_MD_CTX_free);
  const bool valid =
      key && EVP_PKEY_base_id(key.get()) == EVP_PKEY_RSA &&
      EVP_DigestVerifyInit(check.get(), nullptr, EVP_sha256(), nullptr, key.get()) == 1 &&
      EVP_DigestVerify(check.get(), Unsigned(signature), signature.size(), Unsigned(message),
                       message.size()) == 1;
  ERR_clear_error();  // or TLS on this thread would take them for its own
  return valid;
}

}  // namespace

std::optional<Jwt> Jwt::Parse(std::string_view token) {
  if (std::ranges::count(token, '.') != 2) return std::nullopt;
  const size_t first = token.find('.');
  const size_t last = token.rfind('.');
  if (Claim(ClaimsIn(token.substr(0, first)), "alg") != "RS256") return std::nullopt;
  const std::string claims = ClaimsIn(token.substr(first + 1, last - first - 1));
  const std::string subject = Claim(claims, "sub");
  const std::string issuer = Claim(claims, "iss");
  const std::string issuer_start = subject + ".";
  const size_t dot = subject.find('.');
  if (dot == std::string::npos || !issuer.starts_with(issuer_start)) return std::nullopt;
  Jwt jwt;
  jwt.signed_part_ = token.substr(0, last);
  jwt.signature_ = DecodeJwtPart(token.substr(last + 1));
  jwt.login_name_ = subject.substr(dot + 1);
  jwt.fingerprint_ = issuer.substr(issuer_start.size());
  jwt.issued_ = SecondsClaim(claims, "iat");
  jwt.expires_ = SecondsClaim(claims, "exp");
  return jwt;
}

bool Jwt::IsValid(const PublicKey& key, Instant now) const {
  constexpr double kClockSkew = 60;
  constexpr double kLongestLife = 3600;
  const double seconds = static_cast<double>(now) / kSecond;
  const bool current =
      seconds >= issued_ - kClockSkew && seconds < issued_ + kLongestLife && seconds < expires_;
  return current && fingerprint_ == key.fingerprint &&
         IsRsaSignature(signature_, signed_part_, key.der);
}

}  // namespace firn::server
