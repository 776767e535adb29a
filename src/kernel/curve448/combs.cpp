// x and y of each entry, in Montgomery form. A test computes them afresh with OpenSSL.
#include "kernel/curve448/group.hpp"

namespace ferrule::kernel::edwards {

constinit const std::array<Comb<Group448::Entry>, 2> Group448::combs{{
    {{
        {literal("7d78d504f90328ba61b8458c891e299452549a5795127ced3fa48d3f"
                 "cc6a8194d5a3508a60c62399905c9ddf2856416defbb47863b9891b0"),
         literal("51fad0dcb1d74817e3683e725fbb2d9017072e4a6fb3fab0685aeb0e"
                 "c55888ddc1e79a2d3cf21beeaa28be8fc57f07be2544a4fd2209bcdb")},
        {literal("bf4b3c72ca029c0e9b99030f2fe0e54407a4255a92144e0a18e08297"
                 "4d597eb051e92ac40cba76c9ab421faf2634d8ac22c8d989cd3d95ed"),
         literal("b702bf4901406abd8da9430cb0a44e9139e6d9ae68da57c0139876a2"
                 "a27b02628bdd722e8e9f5e0f192a451c47aa446d1c371602d284025b")},
        {literal("d8da21c08c356e5b32321607c061350d4e627e270d98863647b9194b"
                 "41b316b84f0def96543de7df6f3b2b9d039d56bda1e80fb91a3d69fe"),
         literal("1d3c0e472474d5c8dabcfa416ad49e6d1e993b74f6d1b891bf5513ee"
                 "2f62d74493d51be4454353c869d3d96c91907cc25ac311816c2e76ee")},
        {literal("34788f9ed1744d3ac83c3ae4c3f00b726aecb65651a445cbe6976c53"
                 "9cc0f05930039f66dc324a0579da5ad3b6188f0796e78bbbd8cf1a27"),
         literal("34dc498b8e70bf20f9649ea3218e13e8f286ebc59559928f2c1d22f3"
                 "e2de89f50670af92447b939d5c188e9a10e3940afc5fb43d4865cd78")},
        {literal("04f01ef410dbc18a9a5e0cd801a349c42c516e088026e45dae42e9db"
                 "c3346c5120f74a0d2ea08ce330cb13ed89cac5dd577c499148608486"),
         literal("ef47a28ab3b2c754202590a5da6421c1378523bbc2f200e6e8d269bc"
                 "59c7806a456cb5ec0f7243d70bc760614797b3872b12282b73e996e8")},
        {literal("2fea313341b159687d9dcd5221ef1fb86a3404d59512fd1320636e93"
                 "809e3ac485616bf0568faef96bf30a1cc61d261fa52e948685dd5234"),
         literal("07cb15b3fe4d8776d0b0744805c7de937229fce86f967ca997bf4692"
                 "989eed0a7d3406dc2f8782d53e98c49871b0ded24241b869580b49dd")},
        {literal("4740b47b0f79e66fd6765c0ec0eca8d8936e24ec0a995de1d3e26899"
                 "941c062a23805ef65bf1f7f6fe0fa112a58735da1702092963f1ddc1"),
         literal("6bf4bb3cd5059e64e73c15200784d6542882b30c098c566032097d72"
                 "6e4bfa4d83d5326662414fb178faf8220830807c7bb995014e0498e2")},
        {literal("905434c7ff4c0d575a141e466c330a9070c47d6927ca514a83c82c73"
                 "2e1808492a095969fb04ab55e8eb704784366b3f7ede11c955c3ea0e"),
         literal("6d89d503496667279ec327639edb459f04aa5002f03cd03b60739915"
                 "6382b8213ca3ec0b5f2109ac94652396f9257268f466afa0b80331da")},
    }},
    {{
        {literal("43d33c4ee4f980ef5f10a36cd75993333ca1dd53164c33db7074c9e9"
                 "0571bc243def1e1056e58750e5a10bbe10f3a5a525cb77103abf9789"),
         literal("a99f7f5728b17f48b595acbb385046430f47745f1068cd1d8adcd560"
                 "126b20947ceca0e6e5eda1529b61db30f78ee4cc91c2ef3b0f36a217")},
        {literal("fd1ee802e3b4c95e9feb221f20836c0942751af50747ca4d91957bad"
                 "a147e15da51de380a694b5fc0ced70fc94ba2d91d5bfb4dd11521f26"),
         literal("62b693cdb2688ced43e6af0d83abe82ce5ee1b944edc28c9f39e7a91"
                 "1537beb22a5d6823a87c58c388dcbeaea8d1e4200fc020e15bc95021")},
        {literal("5dac8e5cf97ff659c1841dd493eaece53101f82bcf2ba684dd22e38a"
                 "560c399937e8d9c14d70d556fbd511bff8a8361b74a77c8afc49740d"),
         literal("6798f9be79f0a641cc2cc15327e2cb7e3170d93e2d67c87e53d3589d"
                 "c9dd942d363792f5266d07adb17cee39a377609106c40bbab6b09a98")},
        {literal("ef320a35d905cbdf120e8c51427b5e6a4f697be8093b9e84e487a721"
                 "f1373fa148e968a242bed54436016399480cacb03df7a4408f83f657"),
         literal("04ca625a21de76add569176b335ee8ab7fbc8217b3d59a6c36c0ca0a"
                 "61ae233a582680efd996b2ad5f0231bce60d99e6ec507a11f96fe575")},
        {literal("77d35a7dc4cf82d90ca8eb52b422c049f24725218b931d36d92e49d0"
                 "52fc0b1a29063455bbf27b8f89ea607cc2f0ad95ddb92431d6600528"),
         literal("0733ea48c095e551f350c94669ae62b4f2a1bda54e4b0e1ba62ea084"
                 "a21f314196efa416dfb62cbbbc8f5e49c027755fd18d27d4c9db1308")},
        {literal("6ee68872d65394c5670dde36cf8625f3ebc7c61f7af05482a51f8d41"
                 "c478efce5717fbdbb1a1d877fee712dfaabbdf108d8311b0572bd620"),
         literal("2250cde1ceb51954e722df339345ee9c191713a94701f2414e9979ce"
                 "b2ea3e33a69bda4f2d0f46b21212434f205ac10d2c9ad56cf2561736")},
        {literal("6cb739ce24dd10c792a7909ee8be46f8ccab0027c00e975cfc323b0c"
                 "e65760d975e81f8b7a79e72434a2ba9f9633ce27a9872be1ef24d1b7"),
         literal("661932552f7676f3fbabf81f5b2fcd9790ee9416d4ea604d0c33042e"
                 "ba084dc8b60eb3c80130d7eace0f0d2a550cdd5f5d2d3d411ab2f0bc")},
        {literal("582668c5c2c592ef3f9a57664a8dc721f24519ffdbd5779168a84f0e"
                 "b82ae4435ec1ffd8646d825dd14e8680abf1b5753f7d77d88de4ba48"),
         literal("25a182bf46a32af9cd3ec7ef3e7993d5c21f7f1686c0dc78ee8a4d66"
                 "99970f9c59ac16addd0a7f75465e1270190a1f341acd49558064dfe4")},
    }},
}};

}  // namespace ferrule::kernel::edwards
