#include <lucivox/io/compression.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/text.hpp>

#include "vtk_legacy.hpp"
#include "vtk_xml.hpp"

namespace lucivox {
namespace {

std::unique_ptr<VolumeSource> openVtk(const OpenRequest& request) {
    const auto file = unzippedInMemory(openFile(request.path));
    const auto start = file->head(1024);
    if (trim(withoutBom(start)).starts_with('<')) return openVtkXml(file, request);
    return openVtkLegacy(file, request.options.dataset);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openVtk};
