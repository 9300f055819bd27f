// A reader from outside the project: any file is a row of bytes.

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/format_plugin.hpp>

namespace {

std::unique_ptr<lucivox::VolumeSource> openRow(const lucivox::OpenRequest& request) {
    const auto file = lucivox::openFile(request.path);
    const lucivox::VolumeInfo info{
        .size = {file->sizeLimit(), 1, 1}, .lengthUnit = "Microns", .notes = {file->head(8)}};
    return arraySource(info, file, lucivox::ArrayLayout::packed(info));
}

}  // namespace

const lucivox::FormatPlugin lucivoxFormat{lucivox::formatInterfaceVersion - VERSIONS_BEHIND,
                                          openRow};
