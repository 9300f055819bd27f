#include <algorithm>
#include <array>

#include <lucivox/core/error.hpp>
#include <lucivox/io/sandbox.hpp>

#include "library.hpp"

namespace lucivox::hdf5 {
namespace {

constexpr hssize_t mostValues = 1 << 20;
constexpr size_t mostLinks = 500'000;

std::string pathOfReference(hid_t object, const hobj_ref_t& reference) {
    const Id target = own(H5Rdereference2(object, H5P_DEFAULT, H5R_OBJECT, &reference));
    return nameFrom([&](char* out, size_t size) { return H5Iget_name(target.get(), out, size); });
}

/// `read` takes a type in memory and a buffer. What the library allocates goes with the process.
Value readValue(hid_t object, hid_t type, hid_t space, const auto& read) {
    Value value;
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    if (count <= 0 || count > mostValues) return value;
    if (holdsNumbers(type) && H5Tget_class(type) != H5T_ENUM) {
        value.numbers.resize(count);
        check(read(H5T_NATIVE_DOUBLE, value.numbers.data()));
    } else if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> texts(count);
        check(read(type, texts.data()));
        for (const char* text : texts) value.texts.emplace_back(text ? text : "");
    } else if (const size_t width = H5Tget_size(type);
               H5Tget_class(type) == H5T_STRING && width * count <= mostValues) {
        std::string all(width * count, '\0');
        check(read(type, all.data()));
        // Imaris writes a text as an array of single letters.
        const size_t length = width == 1 ? all.size() : width;
        for (size_t at = 0; at < all.size(); at += length)
            value.texts.push_back(all.substr(at, std::min(length, all.find('\0', at) - at)));
    } else if (H5Tequal(type, own(H5Tvlen_create(H5T_STD_REF_OBJ)).get()) > 0) {
        std::vector<hvl_t> lists(count);
        check(read(type, lists.data()));
        for (const hvl_t& list : lists)
            value.texts.push_back(
                list.len == 0 ? "" : pathOfReference(object, *static_cast<hobj_ref_t*>(list.p)));
    }
    return value;
}

struct Link {
    std::string name;
    H5L_type_t type;
};

void listBelow(hid_t group, const std::string& prefix, int filesDeep, std::vector<Entry>& entries) {
    std::vector<Link> links;
    const H5L_iterate_t note = [](hid_t, const char* name, const H5L_info_t* link, void* all) {
        auto& found = *static_cast<std::vector<Link>*>(all);
        found.push_back({name, link->type});
        Sandbox::renewTime();
        return found.size() < mostLinks ? 0 : 1;
    };
    check(H5Lvisit(group, H5_INDEX_NAME, H5_ITER_INC, note, &links));
    if (links.size() + entries.size() >= mostLinks) fail("holds more than {} objects", mostLinks);

    for (const Link& link : links) {
        Sandbox::renewTime();
        const hid_t opened = H5Oopen(group, link.name.c_str(), H5P_DEFAULT);
        if (opened < 0 && link.type != H5L_TYPE_HARD) {
            entries.push_back({prefix + link.name});  // a link that leads nowhere has no shape
            continue;
        }
        const Id object = own(opened);
        if (H5Iget_type(opened) == H5I_GROUP && link.type == H5L_TYPE_EXTERNAL && filesDeep == 0)
            listBelow(opened, prefix + link.name + '/', filesDeep + 1, entries);
        if (H5Iget_type(opened) != H5I_DATASET || !holdsNumbers(own(H5Dget_type(opened)).get()))
            continue;
        auto shape = shapeOf(own(H5Dget_space(opened)).get());
        if (!shape.empty()) entries.push_back({prefix + link.name, std::move(shape)});
    }
}

}  // namespace

void check(int64_t status) {
    if (status >= 0) return;
    std::string cause = "the HDF5 library cannot read it";
    const H5E_walk2_t deepest = [](unsigned, const H5E_error2_t* error, void* text) {
        if (error->desc) *static_cast<std::string*>(text) = error->desc;
        return 1;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, deepest, &cause);
    if (cause.find("version") != std::string::npos)
        fail("is damaged, or needs a newer HDF5 library than {}.{}: {}", H5_VERS_MAJOR,
             H5_VERS_MINOR, cause);
    fail("is damaged or truncated: {}", cause);
}

Id own(hid_t id) {
    check(id);
    return Id{id};
}

Extents shapeOf(hid_t space) {
    std::array<hsize_t, H5S_MAX_RANK> lengths{}, limits{};
    const int rank = H5Sget_simple_extent_dims(space, lengths.data(), limits.data());
    check(rank);
    for (int i = 0; i < rank; ++i)
        if (lengths.at(i) > limits.at(i))
            fail("is damaged: a dimension of {} is past its own maximum of {}", lengths.at(i),
                 limits.at(i));
    return {lengths.begin(), lengths.begin() + rank};
}

bool holdsNumbers(hid_t type) {
    const H5T_class_t kind = H5Tget_class(type);
    return kind == H5T_INTEGER || kind == H5T_FLOAT || kind == H5T_ENUM;
}

std::vector<Entry> listArrays(hid_t file) {
    std::vector<Entry> entries;
    listBelow(file, "/", 0, entries);
    return entries;
}

Attributes readAttributes(hid_t object) {
    std::vector<std::string> names;
    const H5A_operator2_t note = [](hid_t, const char* name, const H5A_info_t*, void* all) {
        static_cast<std::vector<std::string>*>(all)->emplace_back(name);
        return 0;
    };
    check(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, note, &names));
    Attributes attributes;
    for (const auto& name : names) {
        Sandbox::renewTime();
        const Id attribute = own(H5Aopen(object, name.c_str(), H5P_DEFAULT));
        attributes[name] =
            readValue(object, own(H5Aget_type(attribute.get())).get(),
                      own(H5Aget_space(attribute.get())).get(),
                      [&](hid_t type, void* out) { return H5Aread(attribute.get(), type, out); });
    }
    return attributes;
}

Value readValues(hid_t dataset) {
    if (H5Iget_type(dataset) != H5I_DATASET) return {};
    return readValue(dataset, own(H5Dget_type(dataset)).get(), own(H5Dget_space(dataset)).get(),
                     [&](hid_t type, void* out) {
                         return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, out);
                     });
}

}  // namespace lucivox::hdf5
