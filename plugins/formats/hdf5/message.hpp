#pragma once

#include <ranges>

#include <lucivox/io/bytes.hpp>

namespace lucivox::hdf5 {

/// Packs plain values, containers of them, and structs that list their `fields`, for another
/// process of the same program.
struct MessageWriter {
    std::string bytes;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::ranges::range<T>) {
            put(value.size());
            for (const auto& item : value) put(item);
        } else if constexpr (requires { value.second; }) {
            (*this)(value.first, value.second);
        } else {
            const_cast<T&>(value).fields(*this);
        }
    }
};

struct MessageReader {
    std::string_view bytes;

    template <class... Values>
    void operator()(Values&... values) {
        ((values = take<Values>()), ...);
    }

    std::string_view takeBytes(uint64_t count) {
        requireBytes(bytes.size(), 0, count);
        const auto front = bytes.substr(0, count);
        bytes.remove_prefix(count);
        return front;
    }

    template <class T>
    T take() {
        T value{};
        if constexpr (std::is_trivially_copyable_v<T>) {
            takeBytes(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        } else if constexpr (requires { typename T::mapped_type; }) {
            for (auto count = take<size_t>(); count > 0; --count) {
                auto& slot = value[take<typename T::key_type>()];
                slot = take<typename T::mapped_type>();
            }
        } else if constexpr (std::ranges::range<T>) {
            for (auto count = take<size_t>(); count > 0; --count)
                value.push_back(take<typename T::value_type>());
        } else {
            value.fields(*this);
        }
        return value;
    }
};

}  // namespace lucivox::hdf5
