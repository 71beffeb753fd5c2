# The UUIDs that were released before the templates were generated. An import finds what it updates by its UUID, so
# none may change. Nothing needs to be added here: any other UUID is made from a key or a name.
fabric-by-snmp:
  groups:
    Templates/Network devices: 36bff6c29af64692839d077febfc7079
  templates:
    Fabric by SNMP: c7946197428a452fa36e598c86594e1e
  items:
    fabric.health: 13031d0b12ec4b8a8efda926e69482cf
    fabric.snmpd.uptime: 917e01d2c9ac40d2a25fc73403f0cc81
    fabric.reason: 4e1ab1e750414495bcc6329c4e1f60fb
    fabric.ports: 6f9702464f3249a0bdd811bdc305805d
    fabric.version: 9d77ed7e515640afb4fefe5e247192ed
    fabric.inventory: ac11bea68d814cffae1b61d9a775478c
    fabric.notifications: 7925fbb88f50483e9f4e7adbc84427e4
    fabric.collector.state: 41c6407f1d284350b1ef529dce1158c2
    fabric.collector.error: 00b02b530e41490abff8e8fb9eaba9f4
    fabric.collector.interval: f92f10f0c5e34aa0ace15cc30a78adb7
    fabric.collector.duration: 23e325d5fe5b4d50bf24425009aa421b
    fabric.port.health: 736c73296ec748989ccded573d8f2d12
    fabric.port.reason: ff4921feabab4c84a96665008e92fe2c
    fabric.port.state: 5c24d4c3403e4ab899690418218863df
    fabric.port.speed: 6e093a66b39f4167bf6757350376a6ac
    fabric.port.speed.expected: 89309d1ff8614067900d8544bdf72f4d
    fabric.port.source: d05fec1bf24f492cb18775f19393da53
    fabric.port.in.bits: 886e588ad8d9491882804d5c575041c4
    fabric.port.out.bits: 2370c5f64e1248488d7e0e3bac3146ed
    fabric.port.errors: 0097ce9d7e22436094537dccd3e3b977
    fabric.port.in.discards: b83a763e81534bdeae1cdd7a19026d40
    fabric.port.out.discards: cafed8aad86a4fc490d473fe821bdd43
    fabric.port.recent_link_downs: 7c18673d57bd478da3f19c143a4f78f7
    fabric.port.far_end: 21cd1988dd7d4f6ea16a667d2bac63c4
    fabric.port.far_port: c05a57a4bf124db68968db1134cef2b7
    fabric.ib.xmit_wait: e615925be0d3469f87418fe4e96c7a45
    fabric.ib.link_downs: 8dfb35465d664d03972283649e6a422e
    fabric.ib.recoveries: 755d95eda2a9426f98eb344b13815712
    fabric.ib.in.errors: dc8269b1ae104f94af06240041c6a63a
    fabric.ib.overruns: ab038d60175e46d5a9003a1e2b7cfd2d
    fabric.ib.integrity_errors: 612c49cc6c814f4ab1c33729742031bb
    fabric.ib.symbol_errors: 8210c14609fc4cba9efe5b10d0278ffe
    fabric.opa.xmit_wait: d82833870c0940d3af73f025c520cb17
    fabric.opa.link_downs: db15e21293444089aae90884fb4cbb20
    fabric.opa.recoveries: d96dced690c7416c95e2963c6ab56245
    fabric.opa.in.errors: becb4096b2fc47928fc6af0bbca9cf32
    fabric.opa.overruns: 4fed351ed762492cbb5f4c89579416cf
    fabric.opa.integrity_errors: 2aff757436924ae6a8b2421e654fc33e
    fabric.opa.uncorrectable: f8e3c33c3b5c4438aa9bb8b818864973
    fabric.opa.in.fecn: 57fcc6d3887f4e978442484664e338ef
    fabric.opa.in.becn: fbc49de8236f4439a26bddf1f9bf60c8
    fabric.opa.quality: 349873cc149d48f4b1f46287a7610365
    fabric.roce.in.cnps: 5a31ca45f7f4404eb4ae2363f507411f
    fabric.roce.out.cnps: 977526604902434d93ec5b6d54f3c1f0
    fabric.roce.in.ecn: 5b91130336054f1c97de519138ee550e
    fabric.roce.out_of_buffer: b8d12cc3d56e422c8c08ee4885dee13c
    fabric.roce.out_of_sequence: ef71980f3143471e9d9f41e5330940f3
    fabric.roce.ack_timeouts: 36d7b569444e466f9a8b779627704be3
    fabric.roce.retransmissions: 67a2f05a4e1849318f18b510ba83d52c
    fabric.roce.retries_exceeded: 3c23ce2205b2419caefec651e92892bf
    fabric.roce.pause_storms: beb23157e2fb4985b77fa3dd1f3de7ca
    fabric.amd.port.in.pfc: b9189bd6ec054dbda6797e303ed0fa5b
    fabric.amd.port.out.pfc: cd8eaf5d1c814e088e1a677e02349d96
    fabric.amd.port.in.pause: aa8e8e375b014c1e99a6ebf75b754616
    fabric.amd.port.out.pause: 09eab34c24204d2b87d1c39fdb9daecd
    fabric.amd.port.fec.corrected: 4982c91e8a3a43c5a6e99c8fb6f0583c
    fabric.amd.port.fec.uncorrectable: acd1ca2b5ccc44b18684e6732a6d91dc
    fabric.amd.port.fcs_errors: 779d6fdf1c364a7b928c309c5243c9ef
    fabric.amd.port.link_downs: f40121f40c7540f788b915ed3ff6b564
    fabric.amd.lif.state: b832fa055db84bd4854c73a6265777a7
    fabric.amd.lif.in.unicast.bits: e6f18570935247d2b87444c63f1620c6
    fabric.amd.lif.out.unicast.bits: 29dd53ced187440fb5401ed5b10a73e2
    fabric.amd.lif.in.unicast.drops: 416110b2400540d083ce8389fd374c65
    fabric.amd.lif.out.unicast.drops: 23aeb917c1a34035b1e583e7a8d505d4
    fabric.amd.lif.in.dma_errors: aa80d58b15d6467f853998b5da0f3e7c
    fabric.amd.lif.out.dma_errors: 3d47f79ba3554f6d95fc0d7f898531d9
    fabric.amd.lif.qps: 6c7fe375f0004dbfa87c4ff234370dd5
    fabric.amd.lif.requester.out.bits: d14a3584855e4c8187483327878fff56
    fabric.amd.lif.responder.in.bits: fdaa872e26664b2eac334a1495d694e1
    fabric.amd.lif.requester.ack_timeouts: 9c03b1b8ffd74f20be9b2f63cf8dadf1
    fabric.amd.lif.responder.in.cnps: 95db7f76aba24dbc8931d8c21310ef40
    fabric.amd.qp.requester.out.bits: d5374bfa07a74491a229906e354af33f
    fabric.amd.qp.responder.in.bits: 3e33451efdec427ba06e766c8ba83db0
    fabric.amd.qp.requester.ack_timeouts: 104473fb24454ed484287c6a0b496064
    fabric.amd.qp.responder.in.cnps: 4f1d9f50ef574949847e0a96af7f3d6b
    fabric.adapter.model: 35471b635be548e5952e915c166cc26a
    fabric.adapter.serial: b5c79b5be2714794915804e37088eff2
    fabric.adapter.firmware: 69d8e1a6947844ec9be10b763adc3d7b
    fabric.adapter.temperature: 47385577dc9b4a2aadf63471a7121363
    fabric.adapter.pcie.speed: 982fd01041634058b28bcf4f33e9ae02
    fabric.adapter.pcie.width: d2a6d09961684e569e6eb13ad1dedda9
    fabric.adapter.aer.correctable: 851a0d94c06b4859a1ea404fb6a4714c
    fabric.adapter.aer.non_fatal: 2a8addb98389426da216f9ea45732dea
    fabric.adapter.aer.fatal: 9e6c093e5a2c49eca34c20a1b0cc92f3
    fabric.bits.rate.raw: 565d347d5aba441e9fa61cd1447db401
    fabric.bits.rate.effective: 51cec0402a62425e841988da61d4deff
    fabric.bits.after_fec: 6b2d3589c17343c581bf3b41980496c0
    fabric.bits.uncorrectable: 9627301ba8694b3a9e86c3d1ae2f8967
    fabric.lane.errors: f20b001dbfa646f59eb9ee361e652deb
    fabric.pause.in.frames: 1940e39252494988b6bb754891ac0d4d
    fabric.pause.out.frames: 9558415cebbd4cf5816f4a72747a6bc1
    fabric.pause.in.share: 370645cef53346d6a7f74492a496385d
    fabric.pause.out.share: b0df71438abf47e7ab29bfff03d73177
    fabric.vl.out.bits: cffeb90300764a3baec24abbb1d8e069
    fabric.vl.xmit_wait: 089601b5239e4c2992d35e36f814d36e
    fabric.module.vendor: 121fb718673840cb97348f1b9c52ec3d
    fabric.module.part: d691d4a5ec9147968e09fbe1ec55323f
    fabric.module.serial: cc706b60dbb84e88ab0ba046057e19df
    fabric.module.temperature: 49995fb9b129406f9a279235ce1cd1dc
    fabric.module.voltage: 6e2582f02d624b71819f6aba320ca479
    fabric.light.in: 64fb420d009f4178b284531d005a9818
    fabric.light.out: d98eab1153624acab66841dc6dd25623
    fabric.light.bias: acc478b275bd4d38b8ab539544006e27
    fabric.fan.speed: accbebdb4f254321afdf3a9274106116
    fabric.fan.state: 18a5cbad873d48ca88360bbed88b688c
  discovery:
    fabric.collector.discovery: f1cabc78427f4030ba8af42e47d9a633
    fabric.port.discovery: 776ca7c4a65142c5b2d98a6fdb41cedc
    fabric.ib.discovery: b3dea881d4fd413490e8ee1c4957f387
    fabric.opa.discovery: 7d0223c2bbed4a19af0edb5fdcb60c39
    fabric.roce.discovery: be19fa2eb9ed4e31b83b27f61add7dcf
    fabric.amd.port.discovery: 0b83c64b04d44d3ba319f0db686530c9
    fabric.amd.lif.discovery: bde36e7f8250400abf13a45f63f8badc
    fabric.amd.qp.discovery: dd2466e1d68f462b85014d0ded2eb3bd
    fabric.adapter.discovery: 4c5e463c409742068165c978f8c596a5
    fabric.bits.discovery: acdfa30ae52e4a9c9bd136bc0074420d
    fabric.lane.discovery: 4a6806c9150f4e1a8a9b35d88622570c
    fabric.pause.discovery: f0f8f0969dc2456b8c6aeccb3ecba4d9
    fabric.vl.discovery: e9e04bd9169241c5bca090eb4d25e451
    fabric.module.discovery: 42ec006732054c54b1ca38f83316612b
    fabric.light.discovery: 5fbdff7e3fbc42efb5328bf31b55d352
    fabric.fan.discovery: 34dcb5c5de6b45309254be73e611ae63
  triggers:
    'Fabric: No data from fabric-snmpd': 49bb91e8be404f7b880fc8f1643f83be
    'Fabric: No port is active': 7a52a461947349aca7ca84b399c3b34e
    'Fabric: Hardware is missing': eab08f357e4e4db59e9bd0d4387f883a
    Fabric collector {#COLLECTOR} is failing: eb74912e44064b7c85e566abfbc8b8cd
    Fabric {#TITLE} is down: 1033d3f17af44e099c53eed9410f204d
    Fabric {#TITLE} is flapping: 7a00d88dcdd740dd820d47d8e072cf2a
    Fabric {#TITLE} is degraded: 1b1eb4fc635f4265ab3319f33edee465
    Fabric {#TITLE} has unknown health: 2a1a7c0d32294002a12aa3c48107658f
    Fabric adapter {#PORT} is too hot: 77f550ee091e4c11a19de59d528e8622
    Fabric module {#PORT} is hot: a8c505d7cf3b44b08ff4ddc58d885e8c
    Fabric module {#PORT} has little light on lane {#LANE}: 3a5c741e857d4b4fb3af973f044b0048
    Fabric fan {#SNMPINDEX} of {#SWITCH} is failing: 1c9ebc346fc24dafbf75f987999b2b78
  graphs:
    'Fabric port {#PORT}: Traffic': a238736799904dd2a04ebfb9a2010ceb
    'Fabric port {#PORT}: Errors and discards': 6ebcc4b2c8b64abab48397447533aa67
    'InfiniBand port {#PORT}: Congestion': b5940ee1da72484399247d589c23c81e
    'InfiniBand port {#PORT}: Link errors': 15874a508c3b47d9ac4d8b794b10e2ac
    'Omni-Path port {#PORT}: Congestion': a5ba69b064c044dabf424570ece4d9c8
    'Omni-Path port {#PORT}: Link errors': c0c6db2a765a4ff8b5071aaae299ede7
    'RoCE port {#PORT}: Congestion': 2973214eeeb2430196280614f0137967
    'RoCE port {#PORT}: Transport errors': f6f5f3acbdbe4638b65da7e3241af5c4
    'AMD port {#PORT}: Flow control': a866d7b1ac1841499f49c66d4b8714b4
    'AMD port {#PORT}: Link errors': 565aadd2510b4532bbb537b639a15ef0
    'AMD port {#PORT}: Corrected FEC words': b1dfacb1764345cbb34eefa539d81732
    'AMD LIF {#LIF}: Unicast traffic': 7b34f6a03de94e0a8ca18d4b42038e75
    'AMD LIF {#LIF}: RDMA traffic': 1a3251537a684010857d492d6d86f74d
    'AMD LIF {#LIF}: Drops and errors': 2512fbf3a25e482696e7fd7b120b2be0
    'AMD QP {#QP}: RDMA traffic': 6c2b0c67fd1845a481c2ae8cefcaf477
    'Adapter {#PORT}: Temperature': b44eea03790f40378db8a9ce3793f995
    'Adapter {#PORT}: PCIe errors': e36d21bbe6c043f48acbbdf121c0d5c2
    'Fabric port {#PORT}: Raw bit error rate': acaac7b9872f43e4bf3d8fe8e5b4686f
    'Fabric port {#PORT}: Errors after FEC': 7fbfb159e683478ca6c040cdabef1691
    'Fabric port {#PORT} priority {#PRIORITY}: Paused time': b85c3be98c2848d79c0ddbaceeb6efbc
    'Fabric port {#PORT} priority {#PRIORITY}: Pause frames': 9cf288005ae146ffa401c1722c2a0c15
    'Omni-Path port {#PORT} VL{#VL}: Congestion': 851026862b404ed8b986abbf47e8fee2
    'Module {#PORT}: Temperature': 56b934ebc9f343909fd2212104185106
    'Module {#PORT} lane {#LANE}: Light': 82eca4ed157741e1a04f6aec15e496af
    'Fan {#SNMPINDEX}: Speed': ccaf794ce7c04e078c32733f3c6564e8
  dashboards:
    Fabric: 02ed8032e1b6442f9f946210fb480777
  value_maps:
    Fabric health: bb2b2d32f7d940a09f00cc72bea789f8
    Fabric collector state: 1da35919bd1a481f89f0500dbed314a6
    Fabric port state: b10bafd78c6b415da6c4c2e51233aa46
    Fabric counter source: fb854a3aea364baa9cb9b488bfe9bcd4
    Omni-Path link quality: 62b823f239204250beaf691ca4bfe7d1
    AMD state: 7c852b62050d41748aeede5afbcb804e
    Fabric fan state: e68b97e5ed8f442884789b143a9f8942
fabric-subnet-by-snmp:
  groups:
    Templates/Network devices: 36bff6c29af64692839d077febfc7079
    InfiniBand switches: 47523d7d91f549e1b6affe327f75caa6
  templates:
    Fabric subnet by SNMP: 1e54e1433b1546c091156d1e85418043
  items:
    fabric.subnet.notifications: a558cc4c25d7460f93069697ffdcf9ec
    fabric.subnet.health: 0705fdd2e4254fd9ae1611ea9a1b3d4d
    fabric.subnet.reason: 4c8b9c908a8f4e41b44be17a6f5651c5
    fabric.subnet.switches: e972c4144f8a49f79963b2945c0c3c98
    fabric.subnet.dead: 1d4eabe0355e4618977ce6e08190fa72
    fabric.subnet.out_of_reach: bfcff1d13b19446fbbde224900a850f2
    fabric.subnet.bad_links: bfdfdffb1dd647de89c4838a39fd2632
    fabric.switch.reach: 16abcb1ce3774ec287b15b397060c8ea
  discovery:
    fabric.subnet.discovery: 10e0eab424ad48439b061d6fff343cef
    fabric.switch.discovery: 336073d6e6dc42e392c948950205a40f
  triggers:
    Fabric subnet {#SNMPINDEX} is down: 7fc41096e45d48f3a6ae087b1d0498eb
    Fabric subnet {#SNMPINDEX} is degraded: c6e84ca716e1461cb4a6df06780f86cc
    Fabric switch {#SWITCH} is dead: 8f7f7635b7fc4ed09552c988385de55e
  hosts:
    '{#CONTEXT}': 9f0dd2b6a5d14148b739c92307adf560
  value_maps:
    Fabric health: a4b9d2f9f8b647eca69a5a5ec452e6af
    Fabric switch reach: c6e63b44e8f94930b35c5a987750501b
