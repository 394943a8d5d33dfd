
class Main {
    public static void main(String[] arguments) throws Exception {
        System.out.println(new Solution().solution(new String(System.in.readAllBytes()).split("\n")));
    }
}
