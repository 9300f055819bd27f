#pragma once

#include <lucivox/core/pending_file.hpp>
#include <lucivox/figure/figure.hpp>
#include <lucivox/figure/overlay.hpp>
#include <lucivox/render/png.hpp>

namespace lucivox {

/// What making a figure needs to ask the renderer. With it, any thread can do the rest.
class Shot {
public:
    Shot(Renderer& renderer, Scene scene, std::optional<int> step);

    /// The scene with its camera worked out.
    [[nodiscard]] Scene framed() const;
    [[nodiscard]] Overlay overlay() const;

    /// A PNG on its way to disk.
    class Png {
    public:
        Png(const Shot& shot, const std::filesystem::path& path, int bits);

        template <class Pixel>
        void add(const ImageOf<Pixel>& band) {
            encoder_.addRows(band);
            file_.append(encoder_.take());
        }
        void finish();

    private:
        PendingFile file_;
        PngEncoder encoder_;
    };

private:
    Scene scene_;
    Camera camera_;
    int shrink_;
    std::shared_ptr<const RenderPlugin> plugin_;
    int step_;
};

}  // namespace lucivox
