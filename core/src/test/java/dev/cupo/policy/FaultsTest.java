package dev.cupo.policy;

import static dev.cupo.policy.Reading.faults;
import static dev.cupo.policy.Reading.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.Cupo;
import dev.cupo.limit.PolicyException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
    @Test
    void oneMessageListsEveryFault() {
        assertThatExceptionOfType(PolicyException.class)
                .isThrownBy(() -> Reading.policy(limit("rate=100;mode=shadwo;pahts=/api/*")))
                .withMessage("""
                        Cupo's policy has 3 faults:
                          - cupo.limit.a.rate = 100: Expected a rate such as 100/minute, 20/5m or 50000/month.
                          - cupo.limit.a.mode = shadwo: Expected one of enforce, shadow, off. Did you mean shadow?
                          - cupo.limit.a.pahts = /api/*: There is no such property. Did you mean cupo.limit.a.paths?""");
    }

    /** The last attribute is the one at fault. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            rate=1,000/minute                     | no separator
            rate=1.000/minute                     | no separator
            rate=1 000/minute                     | no separator
            rate=-1/minute                        | a whole number
            rate=9999999999999999999/minute       | from 0 to 1000000000000000
            rate=5/fortnight                      | second, minute, hour, day, week, month
            rate=5/0s                             | above zero
            rate=5/500ms                          | a period after the slash
            rate=5/m;window=slidding              | Did you mean sliding?
            rate=5/day;window=fixed;zone=Bogota/  | a time zone such as
            rate=5/m;window=smooth;burst=0        | from 1 to
            concurrent=5;lease=10ms               | a second or more
            rate=5/m;key=usr                      | Did you mean user?
            rate=5/m;key=user company             | No fact is named user company
            rate=5/m;key=heder:X                  | Did you mean header?
            rate=5/m;key=header:X bearer          | a comma between facts
            rate=5/m;if-missing=ignore            | ip, skip, reject
            rate=5/m;when.plan=free               | Declare the application's facts in cupo.facts
            rate=5/m;when.method=GET POST         | separated by commas
            rate=5/m;unless.ip=10.0.0.0/33        | 10.0.0.0/33
            rate=5/m;quota.tier=5                 | quota.<fact>.<value>
            rate=5/m;quota.tier.pro=300/minute    | no period
            rate=5/m;quota.ip.localhost=5         | not an IP address
            rate=5/m;overridable=yes              | true or false
            rate=5/m;cost=0                       | from 1 to
            rate=5/m;cost=size                    | No fact is named size
            rate=5/m;count=ok                     | accepted, attempts or statuses
            rate=5/m;count=404, !4xx              | excludes every status
            rate=5/m;replays=no                   | count, free
            rate=5/m;ban=60                       | a duration such as
            rate=5/m;on-failure=deny              | local, allow, refuse
            rate=5/m;store=mysql://db             | memory, jcache, or a URL
            rate=5/m;order=first                  | a whole number
            rate=5/m;advertise=sometimes          | always, refusal, never
            rate=5/m;retry-after=soon             | auto, none or a duration
            rate=5/m;status=200                   | from 400 to 599
            rate=5/m;message.spanish=Espere       | such as message.es
            rate=5/m;Mode=off                     | Did you mean cupo.limit.a.mode?
            rate=5/m;like=b                       | No limit is named b
            rate=5/m;like=a                       | a > a
            rate=5/m;concurrent=5                 | contradicts cupo.limit.a.rate
            concurrent=5;window=fixed             | Only a rate has a window
            rate=5/month;window=sliding           | such as 30d
            rate=5/m;burst=9                      | cupo.limit.a.window = smooth
            rate=5/day;zone=UTC                   | cupo.limit.a.window = fixed
            rate=5/m;lease=30s                    | needs cupo.limit.a.concurrent
            rate=5/m;used-from=user               | needs cupo.limit.a.capacity
            capacity=5;used-from=user;ban=1h      | contradicts cupo.limit.a.used-from
            concurrent=5;count=2xx                | contradicts cupo.limit.a.concurrent
            capacity=5;count=attempts             | contradicts cupo.limit.a.capacity
            rate=5/m;charge=after                 | statuses in cupo.limit.a.count
            rate=5/m;except=/health               | needs paths
            rate=5/m;floor=1                      | needs cupo.limit.a.floor-key
            rate=5/m;floor.tier.pro=1             | needs cupo.limit.a.floor-key
            rate=5/m;ban=1month                   | a duration such as
            rate=5/m;key=,                        | a list of items
            rate=5/m;key=query:                   | a name after query:
            rate=5/m;floor-key=user               | needs cupo.limit.a.floor
            rate=5/m;floor=1;floor-key=bearer     | a client could invent
            rate=5/m;key=user;floor=1;floor-key=user | part of cupo.limit.a.key
            rate=5/m;floor=1;floor-key=user;ban=1h | contradicts cupo.limit.a.floor-key
            rate=5/m # for now                    | A comment needs a line of its own
            rate=5/m;when.tier=free # for now     | A comment needs a line of its own
            rate=5/m;paths=/api/* // for now      | A comment needs a line of its own
            rate=5/m;message=Slow down # for now  | A comment needs a line of its own
            rate="5/m"                            | without quotes
            rate=5/m;when.tier='free'             | without quotes
            rate=5/m;when.tier=free, "pro"        | no quotes or brackets
            rate=5/m;when.tier=[free, pro]        | no quotes or brackets
            """)
    void namesThePropertyItsValueAndWhatIsAccepted(String attributes, String advice) {
        String last = attributes.substring(attributes.lastIndexOf(';') + 1);
        assertThat(faults(limit(attributes)))
                .singleElement()
                .asString()
                .startsWith("cupo.limit.a." + last.replaceFirst("=", " = ") + ": ")
                .contains(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            cupo.limit.a.paths = /a          | cupo.limit.a.rate: It is missing
            cupo.limit.a.rate =              | cupo.limit.a.rate = : It has no value
            cupo.limit.añadir.rate = 5/m     | letters, digits, - and _
            cupo.limits.a.rate = 5/m         | Did you mean cupo.limit.<name>.rate?
            limit.a.rate = 5/m               | There is no such property
            [limits]                         | There is no such property
            cupo.zome = UTC                  | Did you mean cupo.zone?
            cupo.zone = Europe/Madird        | Did you mean Europe/Madrid?
            cupo.store = redis://cache       | cupo.namespace: It is missing
            cupo.ipv6-prefix = 129           | from 1 to 128
            cupo.fact.ip = header:X-Real-IP  | already a fact named ip
            cupo.fact.a+b = bearer           | letters, digits, - and _
            cupo.limit.a.when.query\\:x = 1   | Only a plain name
            cupo.fact.key =                  | the facts that it stands for
            cupo.zone = ${NO_SUCH_VARIABLE}  | ${NO_SUCH_VARIABLE:value}
            cupo.store.dir = C:\\users       | Write a backslash as
            """)
    void namesAFaultOfTheWholePolicy(String line, String advice) {
        assertThat(faults(line)).anySatisfy(fault -> assertThat(fault).contains(advice));
    }

    @Test
    void namesACycleOnceAndWhoInheritsAContradiction() {
        assertThat(faults(limit("like=b;rate=5/m") + "cupo.limit.b.like=c\ncupo.limit.c.like=a\ncupo.limit.c.rate=1/m"))
                .singleElement()
                .asString()
                .endsWith("a > b > c > a.");
        assertThat(faults(limit("like=b;window=fixed")
                        + "cupo.limit.b.rate=5/m\ncupo.limit.b.window=smooth\ncupo.limit.b.burst=2"))
                .containsExactly(
                        "cupo.limit.b.burst = 2: It needs cupo.limit.a.window = smooth. (a has it through like.)");
    }

    @Test
    void showsNoPassword() {
        assertThat(faults("cupo.store = reddis://me:hunter2@cache\ncupo.secrett = hunter2"))
                .hasSize(2)
                .noneMatch(fault -> fault.contains("hunter2"));
    }

    private static String many(int count, IntFunction<String> lines) {
        return IntStream.range(0, count).mapToObj(lines).collect(Collectors.joining("\n"));
    }

    @Test
    void readsTenThousandLimitsInOneChainOfLike() {
        String chain = many(10_000, i -> "cupo.limit.l" + i + (i == 9999 ? ".rate=7/m" : ".like=l" + (i + 1)));
        assertThat(Reading.policy(chain).limits().values())
                .hasSize(10_000)
                .allMatch(limit -> limit.quota().base() == 7);
    }

    @Test
    void listsAllTheFaultsOfALargePolicy() {
        String policy = many(1000, i -> "cupo.limit.l" + i + ".rat=7/m\ncupo.limit.l" + i + ".like=l" + i + "x");
        assertThat(faults(policy))
                .hasSize(3000)
                .contains("cupo.limit.l777.rat = 7/m: There is no such property. Did you mean cupo.limit.l777.rate?")
                .contains("cupo.limit.l777.like = l777x: No limit is named l777x. Did you mean l777?");
    }

    @ParameterizedTest
    @CsvSource({"jcache, cupo-jcache", "redis://localhost, cupo-redis"})
    void aStoreWithoutItsJarNamesTheDependency(String store, String artifact) {
        Cupo.Builder builder = Cupo.builder().property("cupo.namespace", "shop").property("cupo.store", store);
        assertThat(faults(builder::build))
                .containsExactly("The store " + store + " needs the dependency dev.cupo:" + artifact + ".");
    }
}
