#pragma once

#include <map>
#include <vector>

namespace lucivox::dicom {

/// Keeps equal items in order, and takes each key once.
template <class Item, class KeyOf>
void sortBy(std::vector<Item>& items, KeyOf keyOf) {
    std::multimap<decltype(keyOf(items[0])), Item> sorted;
    for (Item& item : items) {
        auto key = keyOf(item);
        sorted.emplace(std::move(key), std::move(item));
    }
    items.clear();
    for (auto& [key, item] : sorted) items.push_back(std::move(item));
}

}  // namespace lucivox::dicom
