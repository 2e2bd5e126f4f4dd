// The four functions that GPPC's classic track asks of an entry.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct xyLoc {
    int16_t x, y;
};

void PreprocessMap(const std::vector<bool> &bits, int width, int height, const std::string &filename);
void *PrepareForSearch(const std::vector<bool> &bits, int width, int height, const std::string &filename);
bool GetPath(void *data, xyLoc start, xyLoc goal, std::vector<xyLoc> &path);
std::string GetName();
