
#include <iostream>

int main() {
    vector<string> maps;
    for (string row; cin >> row;) maps.push_back(row);
    cout << solution(maps) << "\n";
}
