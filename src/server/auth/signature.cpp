#include "server/auth/signature.h"

#include <openssl/hmac.h>

#include "base/encoding.h"
#include "base/error.h"
#include "base/sha256.h"

namespace firn::server {

std::string Sign(std::string_view message, const std::string& key) {
  Sha256Digest signature{};
  FIRN_CHECK(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
                  reinterpret_cast<const unsigned char*>(message.data()), message.size(),
                  signature.data(), nullptr) != nullptr);
  return EncodeHex(std::string(signature.begin(), signature.end()));
}

}  // namespace firn::server
