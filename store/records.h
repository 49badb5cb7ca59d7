#pragma once

#include <vector>

#include "core/log/catalog.h"
#include "store/bytes.h"
#include "store/manifest.h"

// What a history says of itself, to and from schema/history.fbs.
namespace hearsay {

Bytes to_bytes(const Manifest& manifest);
Bytes to_bytes(const Head& head);
Bytes to_bytes(const Catalog& catalog);
Bytes to_bytes(const std::vector<ContentLayer>& content);

Manifest read_manifest(const Bytes& bytes);
Head read_head(const Bytes& bytes);
Catalog read_catalog(const Bytes& bytes);
std::vector<ContentLayer> read_content(const Bytes& bytes);

}  // namespace hearsay
