#include "sql/redaction.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"
#include "sql/lexer.h"

namespace firn::sql {
namespace {

constexpr std::string_view kRedacted = "'***'";

struct Secret {
  size_t begin = 0;
  size_t end = 0;
  std::vector<std::string> spellings;  // that a message might quote
  bool of_warehouse = false;
};

bool MentionsSecret(std::string_view upper) {
  constexpr std::array kParts = {"PASSWORD",    "PASSPHRASE", "SECRET",     "CREDENTIAL",
                                 "PRIVATE_KEY", "MASTER_KEY", "AWS_KEY_ID", "_TOKEN"};
  return std::ranges::any_of(
      kParts, [&](const char* part) { return upper.find(part) != std::string_view::npos; });
}

bool MayHoldSecret(std::string_view sql) {
  const std::string upper = AsciiUpper(sql);
  return MentionsSecret(upper) || upper.find("ENVIRONMENT") != std::string::npos;
}

bool NamesSecret(const Token& token) {
  return token.kind == TokenKind::kWord && MentionsSecret(token.text) &&
         token.text != "MUST_CHANGE_PASSWORD";
}

bool IsHarmlessUserOption(const std::string& name) {
  return name.starts_with("DEFAULT_") || name.ends_with("_NAME") || name == "COMMENT" ||
         name == "EMAIL" || name == "ROLE_RESTRICTION";
}

// Also what is refused: a value without quotes, a misspelt name, a URL with a user's name in it.
bool IsWarehouseSecret(const Token& name, const Token& value) {
  const auto has = [&](const char* part) { return name.text.find(part) != std::string::npos; };
  constexpr std::array kParts = {"PAS", "PWD", "WORD", "ACCESS", "TOK"};
  return NamesSecret(name) || std::ranges::any_of(kParts, has) ||
         (name.text == "URL" && value.text.find('@') != std::string::npos);
}

bool StartsDefinition(const std::string& word) {
  return word == "CREATE" || word == "REPLACE" || word == "ALTER" || word == "DEFINE";
}

bool IsAssignment(const Token& token) {
  return token.kind == TokenKind::kSymbol &&
         (token.text == "=" || token.text == ":=" || token.text == "=>");
}

class SecretFinder {
 public:
  SecretFinder(std::string_view text, int depth)
      : text_(text), depth_(depth), tokens_(TokenizeSoundPart(text)) {}

  std::vector<Secret> Find() {
    for (size_t i = 1; i < tokens_.size() && tokens_[i].kind != TokenKind::kEnd; ++i) {
      if (IsSecretValue(i)) {
        i = TakeValue(i);
      } else if (tokens_[i].kind == TokenKind::kString) {
        LookInside(tokens_[i]);
      } else {
        FollowStatement(i);
      }
    }
    const bool broken = tokens_.empty() || tokens_.back().kind != TokenKind::kEnd;
    if (broken && (about_user_ || MentionsSecret(AsciiUpper(text_)))) {
      secrets_.push_back({tokens_.empty() ? 0 : tokens_.back().end, text_.size()});
    }
    return std::move(secrets_);
  }

 private:
  void FollowStatement(size_t i) {
    const std::string& before = tokens_[i - 1].text;
    if (tokens_[i].text == ";") about_user_ = about_warehouse_ = false;
    about_warehouse_ |= tokens_[i].text == "WAREHOUSE" && StartsDefinition(before);
    about_user_ |= tokens_[i].text == "USER" && StartsDefinition(before);
  }

  // Of a user's options even a misspelt one counts, and a value that lacks its quotes.
  bool IsSecretValue(size_t i) const {
    const TokenKind kind = tokens_[i].kind;
    const bool assigned = i > 1 && IsAssignment(tokens_[i - 1]);
    const Token& name = tokens_[i - (assigned ? 2 : 1)];
    if (about_warehouse_ && assigned && IsWarehouseSecret(name, tokens_[i])) return true;
    if (kind == TokenKind::kString) {
      // A project's env_secrets.
      if (i > 1 && name.text == "(" && tokens_[i - 2].text == "ENVIRONMENT") return true;
      // A project's files, whose SQL lies inside JSON.
      if (i > 1 && name.text == "FILES" && tokens_[i - 2].text == "FROM")
        return MentionsSecret(AsciiUpper(tokens_[i].text));
      return NamesSecret(name) ||
             (about_user_ && name.text != "(" && !IsHarmlessUserOption(name.text));
    }
    const bool unset = i > 1 && tokens_[i - 2].text == "UNSET";
    return about_user_ && NamesSecret(name) && !unset &&
           (assigned || (kind != TokenKind::kSymbol && name.text == "PASSWORD"));
  }

  // With all that follows it unspaced, as after a stray quote. Gives the last token taken.
  size_t TakeValue(size_t i) {
    Secret secret{.begin = tokens_[i].begin, .of_warehouse = about_warehouse_};
    const auto continues = [&](const Token& next) {
      return (about_user_ || about_warehouse_) && next.kind != TokenKind::kEnd &&
             next.begin == secret.end && next.text != ";" && next.text != ",";
    };
    for (;; ++i) {
      const Token& token = tokens_[i];
      secret.end = token.end;
      secret.spellings.emplace_back(text_.substr(token.begin, token.end - token.begin));
      secret.spellings.push_back(token.text);
      if (i + 1 == tokens_.size() || !continues(tokens_[i + 1])) break;
    }
    secrets_.push_back(std::move(secret));
    return i;
  }

  void LookInside(const Token& string) {
    constexpr int kDeepest = 8;
    if (!MayHoldSecret(string.text)) return;
    Secret whole{string.begin, string.end};
    if (depth_ < kDeepest) {
      const std::vector<Secret> inner = SecretFinder(string.text, depth_ + 1).Find();
      if (inner.empty()) return;
      for (const Secret& each : inner) {
        whole.spellings.insert(whole.spellings.end(), each.spellings.begin(), each.spellings.end());
      }
    }
    secrets_.push_back(std::move(whole));
  }

  std::string_view text_;
  int depth_;
  std::vector<Token> tokens_;
  bool about_user_ = false;
  bool about_warehouse_ = false;
  std::vector<Secret> secrets_;
};

std::string Without(const std::vector<Secret>& secrets, std::string_view text) {
  std::string redacted;
  size_t copied = 0;
  for (const Secret& secret : secrets) {
    redacted.append(text.substr(copied, secret.begin - copied)).append(kRedacted);
    copied = secret.end;
  }
  return redacted.append(text.substr(copied));
}

}  // namespace

std::string RedactSecrets(std::string_view statement) {
  return Without(SecretFinder(statement, 0).Find(), statement);
}

std::string RedactWarehouseSecrets(std::string_view script) {
  std::vector<Secret> secrets = SecretFinder(script, 0).Find();
  std::erase_if(secrets, [](const Secret& secret) { return !secret.of_warehouse; });
  return Without(secrets, script);
}

std::string RedactMessage(std::string message, std::string_view statement) {
  constexpr size_t kShortest = 3;
  // A message may cut a long token short.
  constexpr size_t kTelltale = 12;
  for (const Secret& secret : SecretFinder(statement, 0).Find()) {
    for (const std::string& spelling : secret.spellings) {
      if (spelling.size() < kShortest) continue;
      const std::string start = spelling.substr(0, kTelltale);
      for (size_t at = 0; (at = message.find(start, at)) != std::string::npos;) {
        const std::string_view rest = std::string_view(message).substr(at);
        const auto same = std::ranges::mismatch(spelling, rest).in1;
        message.replace(at, same - spelling.begin(), kRedacted);
        at += kRedacted.size();
      }
    }
  }
  return message;
}

}  // namespace firn::sql
