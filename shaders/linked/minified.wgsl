struct Qd{Ca:Pc,Va:array<Yj>}

@group(0)@binding(0)var<storage,read> U:Qd;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Y=Ce(C.Aa);let D=Y.Ab.Ns;let E=Om(C.Aa,Y,C.Wa,C.Of);let F=A.x*256u+B;let G=Ye(E)- 1u - F;if Bd()|(F >= min(min(D.Az,Y.Ab.Hq),Ye(E)))| !Ht(Y,G){return;}let X=Pg(E,G);if X < U.Ca.Ua{let H=QA(C.Fd,C.Si,Xo(C.Fd,X));let I=Ax(D,F);let J=atomicAdd(&Ba[H+0u],I.x);atomicAdd(&Ba[H+0u+1u],I.y+u32(J+I.x < J));atomicMax(&Ba[H+2u],F);atomicAdd(&Ba[H+3u],1u);}}































const Bs=-16777216i;

struct W{Ya:u32,Hb:i32,Tc:u32}

struct IE{Of:u32,Xu:u32,S:u32,Pn:u32}

struct Go{S:u32,Pn:u32}

struct Pc{Va:u32,Ua:u32,Ib:u32,Ub:u32,Uj:IE,Ra:Go}

struct Jf{Xc:u32,Mx:u32,Kx:u32,Mf:u32,Hn:u32,MB:u32,Kv:u32,FA:u32}

struct Yj{Ea:u32,Aa:u32,Wa:u32,Of:u32,Vh:u32,Fd:Jf,Un:u32,Si:u32,Yu:u32}













struct Do{Cc:u32,V:u32,mu:u32,Ic:u32,Qx:u32}

struct Ml{Un:u32,V:u32,Af:u32,Ia:u32,Uu:u32,Tu:u32,Mf:u32,Li:u32,Nh:vec2u}

struct Ao{On:u32,Nd:u32}

struct Vc{Te:u32,Hg:u32,Oi:u32}

struct Ob{S:u32,P:u32}

struct He{S:u32,P:u32,Sp:u32,Ut:u32}

struct Pl{UJ:W,SJ:u32,Ap:W,FB:u32}

struct Zn{Xa:W,Az:u32,YI:u32}

struct Ac{Wt:u32,GA:u32,UK:u32,Rj:Ob,EC:He,Gs:He,Ej:Ob,Gq:Pl,Hq:u32,St:u32,Qs:u32,FJ:u32,OK:u32,Zt:u32,Ro:u32,OF:u32,Jx:u32,Qt:u32,Ns:Zn,JC:Ob,Gj:Ob,FL:u32,Sk:He,Rv:Ob,VG:u32,QC:u32,AB:Ob,KK:u32,ZA:u32,EJ:u32,Xq:He,Nk:Ob,PH:Ob,HI:u32,Fl:u32,XG:u32}

struct Cb{Qa:Do,Le:Ml,Ry:Ao,Ge:Vc,Ku:u32,Ab:Ac}



fn Ce(A:u32)-> Cb{return Cb(Do(L[A+0u],L[A+1u],L[A+2u],L[A+3u],L[A+4u]),Ml(L[A+5u],L[A+6u],L[A+7u],L[A+8u],L[A+9u],L[A+10u],L[A+11u],L[A+12u],vec2u(L[A+13u],L[A+14u])),Ao(L[A+15u],L[A+16u]),Vc(L[A+17u],L[A+18u],L[A+19u]),L[A+20u],Ac(L[A+21u],L[A+22u],L[A+23u],Ob(L[A+24u],L[A+25u]),He(L[A+26u],L[A+27u],L[A+28u],L[A+29u]),He(L[A+30u],L[A+31u],L[A+32u],L[A+33u]),Ob(L[A+34u],L[A+35u]),Pl(W(L[A+36u],i32(L[A+37u]),L[A+38u]),L[A+39u],W(L[A+40u],i32(L[A+41u]),L[A+42u]),L[A+43u]),L[A+44u],L[A+45u],L[A+46u],L[A+47u],L[A+48u],L[A+49u],L[A+50u],L[A+51u],L[A+52u],L[A+53u],Zn(W(L[A+54u],i32(L[A+55u]),L[A+56u]),L[A+57u],L[A+58u]),Ob(L[A+59u],L[A+60u]),Ob(L[A+61u],L[A+62u]),L[A+63u],He(L[A+64u],L[A+65u],L[A+66u],L[A+67u]),Ob(L[A+68u],L[A+69u]),L[A+70u],L[A+71u],Ob(L[A+72u],L[A+73u]),L[A+74u],L[A+75u],L[A+76u],He(L[A+77u],L[A+78u],L[A+79u],L[A+80u]),Ob(L[A+81u],L[A+82u]),Ob(L[A+83u],L[A+84u]),L[A+85u],L[A+86u],L[A+87u]));}







@group(1)@binding(0)var<storage,read_write> L:array<u32>;

@group(1)@binding(1)var<storage,read_write> K:array<u32>;

@group(1)@binding(2)var<storage,read_write> Rf:array<u32>;

struct Bb{Aa:u32,V:u32,Wa:u32,Jh:N}

fn Am(A:u32,B:u32)-> N{var C=Oa;if B > 0u{let D=A+B*12u+6u;C=N(K[D],K[D+1u]);}return C;}

fn Om(A:u32,B:Cb,C:u32,D:u32)-> Bb{return Bb(A,B.Qa.V,C,Am(C,D));}

fn Gm(A:Bb)-> u32{return Fj(A.Jh);}

fn Ye(A:Bb)-> u32{return A.V+Gm(A);}

fn Iu(A:u32,B:u32)-> u32{return L[A+88u+B/256u]+ B%256u;}

fn Ef(A:u32,B:u32)-> u32{return Rf[Iu(A,B)];}

fn Ps(A:u32,B:u32)-> u32{return K[A+B*12u+1u];}

fn Fv(A:Bb,B:u32)-> u32{return Ps(A.Wa,Du(A.Jh,B));}

fn Pg(A:Bb,B:u32)-> u32{var X:u32;if B < A.V{X=Ef(A.Aa,B);}else{X=Fv(A,B - A.V);}return X;}

alias N=vec2u;

const Oa=N(0u,0u);

fn Fe(A:N,B:u32)-> N{let C=B&31u;let D=A.x << C;return select(N(D,(A.y << C)|((A.x >> 1u)>>(31u - C))),N(0u,D),B >= 32u);}

fn Jj(A:N)-> u32{return countLeadingZeros(select(A.y,A.x,A.y==0u))+ select(0u,32u,A.y==0u);}

fn Bf(A:u32,B:u32)-> N{let C=(A&65535u)*(B&65535u);let D=(A >> 16u)*(B&65535u)+(C >> 16u);let E=(A&65535u)*(B >> 16u)+(D&65535u);return N((E << 16u)|(C&65535u),(A >> 16u)*(B >> 16u)+(D >> 16u)+(E >> 16u));}

fn Fj(A:N)-> u32{return countOneBits(A.x)+ countOneBits(A.y);}

fn An(A:vec2u,B:u32,C:u32)-> vec2u{let D=countOneBits((B >> A.x)&((1u << C)- 1u));return select(A,vec2(A.x+C,A.y - D),D <= A.y);}

fn Du(A:N,B:u32)-> u32{let C=countOneBits(A.x);let D=select(A.y,A.x,B < C);let E=An(An(vec2(0u,select(B - C,B,B < C)),D,16u),D,8u);return An(An(An(E,D,4u),D,2u),D,1u).x+select(32u,0u,B < C);}

@group(0)@binding(1)var<uniform> Wi:u32;

fn Gt(A:u32,B:u32)-> bool{return i32(A - B)> 0;}

fn Bd()-> bool{return Gt(L[1u],Wi);}

@group(2)@binding(1)var<storage,read_write> Ba:array<atomic<u32>>;

const Tw=4294967295u >> 12u;

fn Lx(A:Jf,B:u32)-> u32{return A.Mx+(((B*2654435761u)>> 12u)& A.Kx);}

fn Nf(A:Jf,B:u32,C:u32)-> u32{return A.Mf+C*A.Hn+B;}

fn Xo(A:Jf,B:u32)-> u32{var C=atomicLoad(&Ba[Lx(A,B)]);var Pm=false;while(!Pm){let D=atomicLoad(&Ba[Nf(A,C,0u)])& Tw;let E=atomicLoad(&Ba[Nf(A,C,1u)]);Pm=(D==B)|(E==4294967295u);C=select(E,C,Pm);}return C;}

fn QA(A:Jf,B:u32,C:u32)-> u32{return B+A.Hn+C*4u;}

fn Ht(A:Cb,B:u32)-> bool{return(B >= A.Qa.Ic)|(A.Ab.FJ!=0u);}



fn Ax(A:Zn,B:u32)-> N{return Il(min(Gn(Re(A.Xa,Xk(B)),i32(24u)),1073741824u));}

fn BC(A:u32)-> u32{return((0u - A)>> 16u)& 255u;}

fn DB(A:u32)-> u32{var B=(122u*A+151412u)* A+239653383u;B=(B >> 8u)* A+1031492221u;B=(B >> 8u)* A+2977063820u;return(1u << 30u)+(((B >> 8u)* A)>> 2u);}

fn YA(A:u32,B:u32)-> vec2u{let C=((A >> 15u)*((((0u - B)& 65535u)* 45488u)>> 16u))>> 9u;return vec2(A+C,(B+((1u << 24u)- 1u))>> 24u);}

fn Wo(A:u32)-> vec2u{return YA(DB(BC(A)),A);}

fn ZC(A:vec2u)-> N{let B=i32(43u - 30u)- i32(A.y);return N((A.x << u32(max(B,0)))>> u32(clamp(-B,0,31)),A.x >> u32(min(32 - B,31)));}

fn Il(A:u32)-> N{return ZC(Wo(A));}

fn Ee(A:N,B:i32)-> W{let C=Jj(A);let D=Fe(A,C&63u);let E=select(B+32 - i32(C),Bs,C==64u);return W(D.y|u32(D.x!=0u),E,0u);}

fn En(A:u32,B:i32)-> W{let C=countLeadingZeros(A);return W(A <<(C&31u),select(B - i32(C),Bs,A==0u),0u);}

fn Xk(P:u32)-> W{return En(P,0);}

fn Bi(A:W,B:bool)-> W{return W(A.Ya,A.Hb,u32(B&(A.Ya!=0u)));}

fn Gn(A:W,B:i32)-> u32{let C=A.Hb+B;return select(select(0u,A.Ya >>(u32(-C)& 31u),C > -32),4294967295u,C > 0);}

fn Re(A:W,B:W)-> W{return Bi(Ee(Bf(A.Ya,B.Ya),A.Hb+B.Hb),A.Tc!=B.Tc);}

struct Qd{Ca:Pc,Va:array<DD>}

@group(1)@binding(0)var<storage,read_write> Ek:array<atomic<u32>>;

@group(1)@binding(2)var<storage,read_write> Ji:array<atomic<u32>>;

fn De(A:u32)-> u32{return atomicLoad(&Ek[A]);}

fn Hf(A:u32,La:u32){atomicExchange(&Ek[A],La);}

fn Sn(A:u32,B:u32)-> u32{return De(A+88u+B/256u)+ B%256u;}

fn QE(A:u32,B:u32,C:u32,D:bool,E:u32){let F=De(A+1u);let G=D|(De(A+0u)== 0u);let H=F+C <= De(A+4u);let I=De(A+2u);for(var J=E;G&H&(J < C);J+=256u){let Gg=Sn(A,F+J);atomicExchange(&Ji[Gg],Kc[B+J]);atomicExchange(&Ji[Gg+256u],I);}storageBarrier();if G&(E==0u){Hf(A+1u,select(F,F+C,H));Hf(A+0u,select(5u,0u,H));if D{Hf(A+3u,F+C);Hf(A+2u,0u);}}}

fn WJ(A:u32,B:u32){let C=De(A+1u);let D=De(A+3u)+ B;let E=any(vec3(De(A+0u))== vec3(1u,9u,10u));if(D < C)|((D==C)& !E){var F=0u;if B > 0u{F=atomicLoad(&Ji[Sn(A,D - 1u)+ 256u]);}Hf(A+1u,D);Hf(A+0u,0u);Hf(A+2u,F);atomicMin(&Ek[A+5u+2u],D);atomicMin(&Ek[A+17u+0u],D);atomicMin(&Ek[A+20u],D);atomicMin(&Ek[A+15u+1u],B);}}

fn WF(A:u32,B:u32,C:u32,D:u32,E:u32){let F=De(A+3u);for(var La=E;La < D;La+=256u){let G=La >= B;let Gg=Sn(A,select(La,La - B+F,G));atomicExchange(&Ji[Gg+select(0u,256u,G)],Kc[C+La]);}}

fn LG(A:u32,B:u32,C:u32,D:u32){if D < 4u{Hf(A+D,De(B+D));}let E=De(B+1u);for(var F=C+D;F < E;F+=256u){let G=Sn(B,F);let H=Sn(A,F);atomicExchange(&Ji[H],atomicLoad(&Ji[G]));atomicExchange(&Ji[H+256u],atomicLoad(&Ji[G+256u]));}}

fn AK(Ec:Zv,A:u32,B:u32){let C=Ec.Gg;if Ec.Pi==0u{for(var La=B;La < Ec.P;La+=256u){Hf(Ec.Gg+La,Kc[A+La]);}}else if Ec.Pi==1u{WF(C,Ec.Ko,A,Ec.P,B);}else if Ec.Pi <= 3u{QE(C,A,Ec.P,Ec.Pi==3u,B);}else if Ec.Pi==5u{LG(C,Ec.Ko,Ec.P,B);}else if Ec.Pi==7u{for(var La=B;La < Ec.P;La+=256u){Hf(Ec.Gg+La,De(Ec.Ko+La));}}else if Ec.Pi==6u{if(B==0u)&(De(C+0u)== 10u){Hf(C+0u,0u);}}else if B==0u{WJ(C,Ec.Ko);}storageBarrier();}

@compute @workgroup_size(256u)fn main(@builtin(local_invocation_index)A:u32){let B=U.Va[0];let C=Yl(De(0u)- B.S,A);for(var La=C;La < B.V;La+=4u){let D=B.FG+La;let Ec=Zv(Kc[D+0u],Kc[D+1u],Kc[D+2u],Kc[D+3u]);AK(Ec,D+4u,A);La+=select(0u,Ec.P,Ec.Pi <= 3u);}if A==0u{if C < B.V{Hf(0u,B.S+B.V);}if Gt(Wi,De(1u)){Hf(1u,Wi);}}}



























struct DD{FG:u32,V:u32,S:u32}

struct Zv{Pi:u32,Gg:u32,Ko:u32,P:u32}



































var<workgroup> Vj:array<array<u32,4>,256u/4u>;

fn Sq(La:u32,A:u32){Vj[A/4u][A%4u]= La;}

fn Yl(La:u32,A:u32)-> u32{Sq(La,A);return workgroupUniformLoad(&Vj[0][0]);}

@group(2)@binding(0)var<storage,read> Kc:array<u32>;

var<workgroup> Os:array<atomic<u32>,256u>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Y=Ce(C.Aa);let D=Y.Ab.Gs;let E=Om(C.Aa,Y,C.Wa,C.Of);atomicExchange(&Os[B],0u);var Md:Ur;if !Bd()&(A.x*256u+B < BB(D)){Md=Rx(E,0u,D,A.x*256u+B);}workgroupBarrier();if Md.Ay{atomicOr(&Os[Md.Wf%256u],1u);}workgroupBarrier();if Md.DH&(atomicLoad(&Os[Md.Wf%256u])== 0u){Rt(C,U.Ca.Ua,C.Of,Jt(D,Md.Wf),4294967295u);}}





fn Mv(A:u32,B:vec4u)-> vec4u{return vec4(Ef(A,B.x),Ef(A,B.y),Ef(A,B.z),Ef(A,B.w));}

fn Ep(A:Bb,B:vec4u)-> vec4u{var Ra=Mv(A.Aa,min(B,vec4(max(A.V,1u)- 1u)));if Um(B)>= A.V{for(var C=0u;C < 4u;C++){let D=Mh(B,C);Ra=vec4(Ra.yzw,select(Fv(A,max(D,A.V)- A.V),Ra.x,D < A.V));}}return Ra;}

struct Ur{Wf:u32,DH:bool,Ay:bool}

fn BB(Za:He)-> u32{return Za.P+Za.Sp*(256u - 1u)+ Za.Ut*(16u - 1u);}

fn Jt(Za:He,Wf:u32)-> u32{return L[Za.S+L[Za.S+Wf+1u]- 1u];}

fn Rx(A:Bb,B:u32,Za:He,Md:u32)-> Ur{let C=Za.Sp*256u;let D=C+Za.Ut*16u;var E=Za.Sp+Za.Ut+Md - D;var F=1u;if Md < C{E=Md/256u;F=256u;}else if Md < D{E=Za.Sp+(Md - C)/ 16u;F=16u;}let G=Za.S+L[Za.S+E+1u]- 1u;let H=G - Za.S - L[Za.S+E];let I=Ye(A);let J=Md&(F - 1u);var M=H <= I - B;for(var O=4u*J;M&(O < H);O+=4u*F){let R=min(vec4(O+1u)+ Id,vec4(H));let Q=G - R;M=all(Ep(A,I - R)== vec4(L[Q.x],L[Q.y],L[Q.z],L[Q.w]));}return Ur(E,J==0u,!M);}

const Id=vec4(0u,1u,2u,3u);

fn Um(A:vec4u)-> u32{return max(max(A.x,A.y),max(A.z,A.w));}

fn Mh(A:vec4u,B:u32)-> u32{let C=select(A.xy,A.zw,(B&2u)!= 0u);return select(C.x,C.y,(B&1u)!= 0u);}

fn Rt(A:Yj,B:u32,C:u32,X:u32,D:u32){if X < B{atomicMax(&Ba[A.Si+(C - A.Of)* A.Yu+Xo(A.Fd,X)],D);}}

fn PC(A:Ac,B:Bb,C:u32)-> vec2u{let X=Pg(B,C);return select(vec2(0u),Qv(A,min(X,U.Ca.Ua - 1u),0u),X < U.Ca.Ua);}

fn ZB(A:vec2u,B:Ob)-> bool{var C=B.P <= A.y - A.x;for(var D=0u;C&(D < B.P);D++){C=Pv(A.x+D)== L[B.S+D];}return C;}

fn KG(A:Ac,B:Bb,C:u32,D:Ob)-> bool{var E=D.P;var F=true;for(var G=1u;F&(E > 0u)&(G <= min(C,40u));G++){let H=PC(A,B,C - G);let I=min(H.y - H.x,E);E-=I;F=ZB(vec2(H.y - I,H.y),Ob(D.S+E,I));}return F&(E==0u);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Y=Ce(C.Aa);let D=Y.Ab;if Bd()|(A.x >= D.Xq.P){return;}let E=Om(C.Aa,Y,C.Wa,C.Of);let F=In(D.Xq,A.x);for(var G=B;G < min(Ye(E),D.Qt);G+=256u){let H=Ye(E)- 1u - G;let I=PC(D,E,H);for(var J=1u;J < F.P;J++){if ZB(I,Ob(F.S+J,F.P - J)){if KG(D,E,H,Ob(F.S,J)){atomicMax(&Ba[C.Fd.Kv+C.Of],H+1u);}}}}}





fn In(Za:He,A:u32)-> Ob{let B=L[Za.S+A];return Ob(Za.S+B,L[Za.S+A+1u]- B);}

fn Qv(A:Ac,B:u32,C:u32)-> vec2u{let D=A.Fl+B;let E=vec2(L[D],L[D+1u]);return select(E,E.yy,(E.x&C)!= 0u)& vec2(~2147483648u);}

fn Pv(A:u32)-> u32{return(L[A/4u]>>(A%4u*8u))& 255u;}

struct Qd{Ca:Pc,Va:array<Kl>}

const Qr=64u+1u;

var<workgroup> Sx:array<u32,Qr>;

var<workgroup> Aq:array<atomic<u32>,Qr>;

var<workgroup> Cp:array<atomic<u32>,2>;

fn Lu(A:Kl,B:u32)-> u32{return A.Wa+B*12u+8u;}

fn OL(A:Kl,B:Cb,C:bool,D:u32)-> Uc{let E=B.Qa;var F=0u;if T(A.Ea,262144u){if Mc(C&((E.Cc==0u)|(E.Cc==10u)),D){let G=Bb(A.Aa,E.V,0u,Oa);let Ra=E.V - Bx(Ws(B,G,D),B);F=Yd(Jy(G,B.Ab,min(Ra,256u),D),D);}}let H=select(E.V - E.Ic,0u,T(A.Ea,1u));return Uc(0u,F << 14u,E.mu,H);}

fn OG(A:Kl,B:Uc,C:bool,D:u32){for(var E=D;!C&(E < A.Di);E+=256u){var F=B;F.Cc|=select(7u,8u,E==0u);Bt(U.Ca.Ra,A.Yq+E,F);Zq(A.Zh+E*4u,F);K[Lu(A,E)]= select(4294967295u,0u,E==0u);}if D==0u{K[A.Np]= 0u;Cu(C);}}

fn HH(A:Uc,B:N,C:u32,D:u32,E:u32)-> bool{if E < Qr{let F=Zg(A)&((A.Cc&255u)== 0u);Sx[E]= select(4294967295u,A.Lc,F);atomicExchange(&Aq[E],4294967295u);}if E < 2u{atomicExchange(&Cp[E],0u);}workgroupBarrier();if(C!=4294967295u)&(Sx[D]== C){atomicMin(&Aq[D],E);}workgroupBarrier();if atomicLoad(&Aq[D])== E{atomicOr(&Cp[(E - 1u)/ 32u],1u <<((E - 1u)% 32u));}workgroupBarrier();return all((B&~N(atomicLoad(&Cp[0]),atomicLoad(&Cp[1])))== Oa);}

fn PG(A:Kl,B:u32,C:u32){let D=Yd(B,C);if B > 0u{K[Lu(A,B)]= C - 1u;}if(C==0u)|((C > D)&(C < A.Di)){K[Lu(A,C)]= select(4294967295u,D,C==0u);}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Rb=Bd();let Y=Ce(C.Aa);let D=min(B,C.Di - 1u);let E=C.Zh+D*4u;var F=Yz(E);let Wa=Xz(C.Wa+D*12u);let G=Xz(C.Wa+(max(D,1u)- 1u)* 12u);let H=select(Oa,Wa.Jh,D > 0u);let I=select(0u,G.CJ+1u,D > 0u);let J=Fj(H);let M=T(C.Ea,1u);let O=!M&(Y.Qa.Cc!=0u);let R=T(C.Ea,2u)& !O&(Wa.EH!=0u);let Q=R|T(C.Ea,2097152u|131072u);let Da=OL(C,Y,Q,B);if T(C.Ea,131072u){OG(C,Da,Rb,B);return;}if Q{F=Da;F.Cc|=select(Y.Qa.Cc,6u,R);}else if !M{var mu=Y.Qa.mu;let Ha=Zg(F)&(Eu(Y,J)== 0u);if T(C.Ea,32u)&(Ha|(D > 0u)){mu=K[C.Zh+select(I,D,Ha)* 4u+2u];}F.mu=mu;F=Bl(Y,J,F);}let Sb=select(4294967295u,G.Cy,(D > 0u)&(D==B)&(Wa.FH==0u));let Vb=HH(F,H,Sb,I,B)&(D==B);if T(C.Ea,4194304u){PG(C,select(0u,J,Vb&Zg(F)),B);}storageBarrier();if Rb|(B >= C.Di){return;}if !Vb{F=Uc(0u,7u,0u,0u);}OB(C.Aa,Y,F);if Vb&(atomicLoad(&Aq[D])== 4294967295u){if !M&!Q{NB(C.Aa,Y,F);}let Tb=select(select(4294967295u,G.Cy,D > 0u),F.Lc,Zg(F));K[C.Np]= select(Tb,0u,Tb==4294967295u);Ty(C.Yi,C.Aa,Y,Tb,F.Nd,U.Ca.Ua);}if T(C.Ea,33554432u)&(D==0u){IC(C.Aa+17u,Wa.Ge);}Bt(U.Ca.Ra,C.Yq+D,F);F.mu=Yx(Y,F.mu);Zq(E,F);}





















































struct Yr{X:u32,Nd:u32}

struct Kl{Ea:u32,Aa:u32,Yq:u32,Wa:u32,Zh:u32,Di:u32,Np:u32,Yi:Yr}

fn IC(A:u32,B:Vc){L[A+0u]= B.Te;L[A+1u]= B.Hg;L[A+2u]= B.Oi;}

struct Sw{Z:u32,Cy:u32,CJ:u32,XL:u32,EH:u32,FH:u32,Jh:vec2u,WL:u32,Ge:Vc}



fn Xz(A:u32)-> Sw{return Sw(K[A+0u],K[A+1u],K[A+2u],K[A+3u],K[A+4u],K[A+5u],vec2u(K[A+6u],K[A+7u]),K[A+8u],Vc(K[A+9u],K[A+10u],K[A+11u]));}

struct Uc{Lc:u32,Cc:u32,mu:u32,Nd:u32}





fn Yz(A:u32)-> Uc{return Uc(K[A+0u],K[A+1u],K[A+2u],K[A+3u]);}

fn Zq(A:u32,B:Uc){K[A+0u]= B.Lc;K[A+1u]= B.Cc;K[A+2u]= B.mu;K[A+3u]= B.Nd;}

fn Bu(A:bool){if !A{L[1u]= Wi;}}

fn Cu(A:bool){K[0u]= Wi+u32(A);Bu(A);}

@group(2)@binding(1)var<storage,read_write> Xe:array<u32>;



fn T(A:u32,B:u32)-> bool{return(A&B)!= 0u;}

fn Zb(A:u32)-> u32{return select(4294967295u,(1u <<(A%32u))- 1u,A < 32u);}



var<workgroup> Ng:array<atomic<u32>,4u*3u>;

fn Mc(A:bool,B:u32)-> bool{return Yl(u32(A),B)!= 0u;}

fn UB(La:u32,A:u32){workgroupBarrier();Sq(La,A);workgroupBarrier();}

fn Xi(A:u32)-> u32{return Vj[A/4u][A%4u];}

fn Wj(A:u32){if A < 4u*3u{atomicExchange(&Ng[A],0u);}}

fn No(A:u32){workgroupBarrier();Wj(A);workgroupBarrier();}

fn Kq(Mi:u32,A:u32){if A!=0u{atomicMax(&Ng[Mi],A);}}

fn Yd(A:u32,B:u32)-> u32{No(B);return Vp(A);}

fn Vp(A:u32)-> u32{Kq(0u,A);workgroupBarrier();return atomicLoad(&Ng[0]);}

fn Eu(A:Cb,B:u32)-> u32{let C=A.Qa;let D=select(0u,5u,C.V+B >= C.Qx);let E=select(D,2u,C.V+B - C.Ic >= A.Ab.GA);return select(C.Cc,E,C.Cc==0u);}

fn Yx(A:Cb,B:u32)-> u32{return select(B,A.Ab.UK,B==0u);}

fn Uo(A:Bb,B:u32,C:u32,Ra:Ob)-> bool{var D=Ra.P <= C - B;for(var E=0u;D&(E < Ra.P);E+=4u){let F=min(vec4(E+1u)+ Id,vec4(Ra.P));let G=Ra.S+Ra.P - F;D=all(Ep(A,C - F)== vec4(L[G.x],L[G.y],L[G.z],L[G.w]));}return D;}

fn OA(A:u32,B:u32,C:u32)-> u32{let X=Ef(A,max(B,1u)- 1u);return select(0u,X,(B > 0u)&(X < C));}





fn Qm(A:Vc)-> bool{return(A.Hg!=0u)&(A.Oi==0u);}

fn Bx(A:Vc,B:Cb)-> u32{return select(max(A.Oi/2u - A.Oi%2u,B.Qa.Ic),A.Te,Qm(A));}

fn Hp(Gh:Ob,A:u32)-> bool{var B=Gh.S;for(var C=Gh.P;C > 1u;C-=C/2u){B+=select(0u,C/2u,L[B+C/2u]<= A);}return(Gh.P!=0u)&(L[B]== A);}

fn BF(A:Cb,B:Bb,C:u32,D:u32)-> u32{let E=A.Ab.Sk;var F=4294967295u;for(var G=1u;G < E.P;G++){if Uo(B,C,D,In(E,G)){F=min(F,2u*D+u32(G!=1u));}}if D <= A.Qa.Ic{F=select(F,2u*D,Hp(A.Ab.Rj,Pg(B,D - 1u)));}return F;}

fn Ws(A:Cb,B:Bb,C:u32)-> Vc{var D=A.Ge;if D.Hg > D.Te{D=Vc();}let E=select(Ye(B),0u,A.Ab.Sk.P==0u);var F=0u;for(var G=D.Te+1u+C;G <= E;G+=256u){F=select(F,G,Uo(B,0u,G,In(A.Ab.Sk,0u)));}F=max(Yd(F,C),D.Hg);let H=(F==D.Hg)&(D.Oi!=0u)&(D.Oi/2u <= D.Te);var I=4294967295u;for(var G=max(D.Te,F)+ 1u+C;(F!=0u)& !H&(I==4294967295u)&(G <= E);G+=256u){I=BF(A,B,F,G);}I=~Yd(~I,C);return Vc(Ye(B),F,select(select(I,0u,I==4294967295u),D.Oi,H));}

var<workgroup> El:array<atomic<u32>,256u/4u>;

const Tg=16u;

var<workgroup> Ct:array<atomic<u32>,256u/Tg>;

var<workgroup> Jm:array<atomic<u32>,64u+1u>;



fn XE(A:Ac,B:u32)-> u32{var C=B;var D=0u;var E=true;while(E&(D < 256u)){let F=atomicLoad(&Ct[D/Tg]);E=C >= F;C-=select(0u,F,E);D+=select(0u,Tg,E);}var G=0u;for(E=D < 256u;E;D++){G=Xi(D);E=C >=(G&Zb(12u));C-=select(0u,G&Zb(12u),E);}var Nx=255u;if G!=0u{Nx=Pv(Ar(A,G >> 12u).y - 1u - C);}return Nx;}

fn AH(A:Ac,B:u32,C:u32)-> bool{var D=true;for(var E=0u;D&(E < C);E+=16u){let F=min(E/4u+Id,vec4((C - 1u)/ 4u));let G=A.Nk.S+B - 4u*F;let H=vec4(atomicLoad(&El[F.x]),atomicLoad(&El[F.y]),atomicLoad(&El[F.z]),atomicLoad(&El[F.w]));let I=32u - 8u*min(C - 4u*F,vec4(4u));D=all(((vec4(L[G.x],L[G.y],L[G.z],L[G.w])^ H)>> I)== vec4(0u));}return D;}

fn Jy(A:Bb,B:Ac,Ra:u32,C:u32)-> u32{let Ss=Ye(A);var D=0u;if C < Ra{let X=Pg(A,Ss - 1u - C);let E=Ar(B,X);D=(X << 12u)|(E.y - E.x);}if C < 256u/4u{atomicExchange(&El[C],0u);}if C < 256u/Tg{atomicExchange(&Ct[C],0u);}UB(D,C);atomicAdd(&Ct[C/Tg],D&Zb(12u));workgroupBarrier();if C < B.HI{atomicOr(&El[C/4u],XE(B,C)<<(24u - C%4u*8u));}workgroupBarrier();var F=0u;for(var Qf=C;Qf < B.Nk.P;Qf+=256u){let G=Iy(B,Qf);let Vm=Sz(G);if !T(G,256u)& AH(B,Qf,Vm){atomicOr(&Jm[Qf/32u],1u <<(Qf%32u));F=max(F,Vm);}}return F;}

fn Ar(A:Ac,B:u32)-> vec2u{return Qv(A,B,A.XG);}

fn Iy(A:Ac,Qf:u32)-> u32{return L[A.Nk.S+A.Nk.P+Qf];}

fn Sz(A:u32)-> u32{return A >> 9u;}

fn Zg(A:Uc)-> bool{return T(A.Cc,256u);}

fn Bl(A:Cb,B:u32,Yg:Uc)-> Uc{let C=Eu(A,B);var D=Uc(0u,C,Yg.mu,A.Qa.V+B - A.Qa.Ic);if C==0u{D.Lc=Yg.Lc;D.Cc=Yg.Cc;}else if C==10u{D.Cc|=Yg.Cc&~Zb(14u);}if Zg(D){D.Nd++;let E=(D.Cc >> 11u)& 3u;var F=select(select(0u,10u,E==1u),9u,E==2u);F=select(F,2u,D.Nd >= A.Ab.GA);D.Cc|=select(F,1u,E==3u);}return D;}

fn Tn(A:Uc)-> u32{return select(0u,A.Lc,Zg(A));}

fn OB(A:u32,B:Cb,C:Uc){if Zg(C){let Gg=Iu(A,B.Qa.Ic+C.Nd - 1u);Rf[Gg]= C.Lc;Rf[Gg+256u]= C.mu;}}

fn NB(A:u32,B:Cb,C:Uc){L[A+0u]= C.Cc&255u;L[A+1u]= B.Qa.Ic+C.Nd;L[A+2u]= C.mu;}

fn Bt(Ra:Go,A:u32,B:Uc){if Ra.S!=4294967295u{Xe[Ra.S+A*Ra.Pn]= Tn(B);}}

@group(2)@binding(2)var<storage,read_write> HK:array<u32>;

@group(2)@binding(3)var<storage,read_write> IL:array<u32>;

fn Uy(A:u32,La:u32){let B=A >> 30u;let C=A&Zb(30u);if B==0u{Xe[C]= La;}else if B==1u{HK[C]= La;}else if B==2u{IL[C]= La;}}

fn Ty(Yi:Yr,A:u32,B:Cb,C:u32,D:u32,E:u32){if(Yi.X&Yi.Nd)!= 4294967295u{var F=C;if F==4294967295u{F=OA(A,B.Qa.V,E);}Uy(Yi.X,F);Uy(Yi.Nd,D);}}

struct Qd{Ca:Pc,Va:array<HD>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=A.x*256u+B;if Bd()|(D >= C.P){return;}let E=C.Cz.S+D*C.Cz.Pn;let F=C.XA.S+D*C.XA.Pn;if C.Hm==1u{Xe[F]= K[E];}else if C.Hm==0u{K[E]= Kc[F];}else if C.Hm==2u{Xe[E]= Kc[F];}else if C.Hm==5u{let G=K[C.VJ+D*4u+1u];Xe[F]= select(0u,K[E],T(G,256u));}else{let Qa=Wz(E);let H=OA(E,Qa.V,U.Ca.Ua);Xe[F]= select(H,Qa.V - Qa.Ic,C.Hm==4u);}}











struct HD{Hm:u32,XA:Go,Cz:Go,P:u32,VJ:u32}

fn Wz(A:u32)-> Do{return Do(L[A+0u],L[A+1u],L[A+2u],L[A+3u],L[A+4u]);}



var<workgroup> Vo:atomic<u32>;

var<workgroup> Li:atomic<u32>;

var<workgroup> Nh:array<atomic<u32>,2>;

fn DA(A:Ac)-> Ob{return Ob(A.Rj.S,select(0u,A.Rj.P,A.Wt > 0u));}

fn EA(A:Ac,B:u32)-> vec2u{let Zi=DA(A);let C=select(vec2(A.JC.S - Zi.P,Gw),vec2(Zi.S,Fw),B < Zi.P);return vec2(L[C.x+B],C.y);}

fn Lf(A:Jf,B:u32)-> bool{let C=1u <<(B%32u);return !T(atomicOr(&Ba[A.Xc+B/32u],C),C);}

fn Gz(A:Ac,B:u32)-> bool{var C=0u;if(A.Jx!=4294967295u)&(B < U.Ca.Ua){C=L[A.Jx+B/32u];}return T(C,1u <<(B%32u));}

fn Mt(A:Jf,B:Ac,C:u32,D:u32){atomicStore(&Ba[Nf(A,C,0u)],D|select(0u,Ew,Gz(B,D)));atomicStore(&Ba[Nf(A,C,1u)],atomicExchange(&Ba[Lx(A,D)],C));atomicStore(&Ba[Nf(A,C,2u)],0u);atomicStore(&Ba[Nf(A,C,3u)],0u);}

fn Fz(A:Jf,B:Ac,C:u32){if Lf(A,C){Mt(A,B,atomicAdd(&Vo,1u),C);}}

fn TH(A:Jf,B:Ac,C:u32,D:u32){for(var E=D;E*32u < C;E+=256u){var F=atomicLoad(&Ba[A.Xc+E]);for(var G=atomicAdd(&Vo,countOneBits(F));F!=0u;G++){Mt(A,B,G,E*32u+firstTrailingBit(F));F&=F - 1u;}}}

fn TK(A:Jf,B:Ac,C:Bb,D:u32,E:u32){let F=U.Ca.Ua;for(var G=E;G*32u < F;G+=256u){atomicStore(&Ba[A.Xc+G],0u);}for(var H=E;H <= A.Kx;H+=256u){atomicStore(&Ba[A.Mx+H],4294967295u);}storageBarrier();for(var I=D+E;I < C.V;I+=256u){let X=Ef(C.Aa,I);if X < F{Lf(A,X);}}storageBarrier();for(var I=E;I < B.Ej.P;I+=256u){let X=L[B.Ej.S+2u*I];atomicAnd(&Ba[A.Xc+X/32u],~(1u <<(X%32u)));Mt(A,B,I,X);}storageBarrier();TH(A,B,F,E);storageBarrier();for(var I=E;I < B.Ej.P;I+=256u){Lf(A,L[B.Ej.S+2u*I]);}storageBarrier();let J=DA(B).P+B.JC.P;for(var I=E;I < J+B.Gs.P;I+=256u){var X:u32;if I < J{X=EA(B,I).x;}else{X=Jt(B.Gs,I - J);}Fz(A,B,X);}storageBarrier();for(var I=E;I < J;I+=256u){let X=EA(B,I);atomicOr(&Ba[Nf(A,Xo(A,X.x),0u)],X.y);}}

fn Yw(A:Jf,B:Cb,C:u32,D:u32,E:bool){if D < U.Ca.Ua{let Gy=Xo(A,D);let F=select(4294967295u,1u,E);atomicAdd(&Ba[Nf(A,Gy,2u)],F);atomicAdd(&Ba[Nf(A,Gy,3u)],select(0u,F,Ht(B,C)));}}

fn AF(A:Yj,B:u32,C:u32){let D=B*select(1u+4u,1u,A.Yu==A.Fd.Hn);for(var E=0u;(A.Si!=4294967295u)&(E <= A.Vh - A.Of);E++){for(var F=C;F < D;F+=256u){let G=select(A.Fd.Hn - B,0u,F < B);atomicStore(&Ba[A.Si+E*A.Yu+G+F],0u);}}}

fn Xx(A:Cb,B:u32)-> u32{return min(Bn(A,B),Fr(B,A.Ab.St));}

fn BK(A:u32,B:u32)-> u32{return B - min(A,B);}

struct Nw{Ss:u32,Kf:u32,S:u32,Fu:u32}

fn Bz(A:Nw,B:u32)-> u32{return select(min(A.S,A.Fu)+ B - A.Kf,A.Ss - 1u - B,B < A.Kf);}

const MD=1u << 24u;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=select(B,MD,Bd());let D=U.Va[A.y];let E=D.Fd;let Y=Ce(D.Aa);let F=Y.Ab;let V=Y.Qa.V;let G=Bb(D.Aa,V,D.Wa,~Oa);let H=Xx(Y,V);let I=V+D.Vh;var J=Y.Le;var M=BK(H,min(Xx(Y,J.V),J.Af));let O=min(J.Mf+M+I - max(J.Af,H),U.Ca.Ua)<= E.Hn;let R=(J.Un==D.Un)& O&(J.Af >= J.Tu);if !R{J=Ml();J.Mf=F.Ej.P;M=0u;}let Q=J.V - J.Af;let Da=Bn(Y,J.V);if(C < Q)&(J.Af+C >= Da){let Ha=J.Af+C;Yw(E,Y,Ha,atomicLoad(&Ba[E.MB+Ha%256u]),false);}if C==0u{atomicExchange(&Vo,J.Mf);atomicExchange(&Li,select(0u,J.Li,Q==0u));atomicExchange(&Nh[0],0u);atomicExchange(&Nh[1],0u);}storageBarrier();if Mc(!R,B){TK(E,F,G,H,C);}let Sb=max(J.Tu,Fr(V,256u));let Vb=max(Fr(J.Af,select(0u,F.Qt,Q!=0u)),H);for(var Tb=C;Tb < M+I - Vb;Tb+=256u){let Ha=select(Vb - M,H,Tb < M)+ Tb;let X=Pg(G,Ha);if X < U.Ca.Ua{Fz(E,F,X);}if(Ha >= Sb)&(Ha < V){atomicStore(&Ba[E.MB+Ha%256u],X);}if Gz(F,X){if Ha < V{atomicMax(&Li,Ha+1u);}else{atomicOr(&Nh[(Ha - V)/ 32u],1u <<((Ha - V)% 32u));}}}let S=Bn(Y,V);let Nc=Nw(V,V - max(J.Af,S),min(S,J.Af),min(Da,J.Af));let Qp=Nc.Kf+Ii(Nc.S,Nc.Fu);let Rp=C^(256u - 1u);var X=4294967295u;if Rp < Qp{X=Ef(D.Aa,Bz(Nc,Rp));}storageBarrier();workgroupBarrier();for(var Dm=Rp;Dm < Qp;Dm+=256u){let Ha=Bz(Nc,Dm);if Dm!=Rp{X=Ef(D.Aa,Ha);}Yw(E,Y,Ha,X,(Dm < Nc.Kf)|(Nc.S < Nc.Fu));}let Zz=atomicLoad(&Vo);AF(D,Zz,C);if(F.Xq.P!=0u)&(C <= D.Vh){atomicStore(&Ba[E.Kv+C],0u);}if C==0u{let Le=Ml(D.Un,V,V,J.Af,Q,Sb,Zz,atomicLoad(&Li),N(atomicLoad(&Nh[0]),atomicLoad(&Nh[1])));XK(D.Aa+5u,Le);}}









fn XK(A:u32,B:Ml){L[A+0u]= B.Un;L[A+1u]= B.V;L[A+2u]= B.Af;L[A+3u]= B.Ia;L[A+4u]= B.Uu;L[A+5u]= B.Tu;L[A+6u]= B.Mf;L[A+7u]= B.Li;L[A+8u]= B.Nh.x;L[A+9u]= B.Nh.y;}

fn Fr(A:u32,B:u32)-> u32{return A - min(A,B);}

fn Bn(A:Cb,B:u32)-> u32{let C=select(0u,A.Qa.Ic,A.Ab.OK!=0u);return max(Fr(B,A.Ab.Hq),C);}

fn Ii(A:u32,B:u32)-> u32{return max(A,B)- min(A,B);}

const Fw=1u << 31u;

const Ew=1u << 30u;

const Gw=1u << 29u;

var<workgroup> Bq:array<vec3u,64u>;

var<workgroup> JB:array<u32,256u+64u>;



var<workgroup> Lp:array<atomic<u32>,(64u << 3u)>;

const Pr=(1u << 12u)- 1u;

fn GC(A:Yj,B:u32,C:u32){let D=C&Pr;Rt(A,U.Ca.Ua,B+1u,C >> 12u,select(D,4294967295u,D==Pr));}

fn MH(A:u32,B:u32,C:u32)-> u32{let Db=(A << 3u)|((B*2654435761u)>>(32u - 3u));let D=(B << 12u)| min(C,Pr);var E=atomicLoad(&Lp[Db]);if E < D{E=atomicMax(&Lp[Db],D);}return select(min(E,D),0u,(E >> 12u)== B);}

fn VB(A:N,B:u32,C:u32,D:u32)-> u32{var X=JB[D+64u - B];if B >= C{var E=B - C;if Fj(A)+ Jj(A)!= 64u{E=Du(A,E);}X=Bq[E].x;}return X;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Y=Ce(C.Aa);let D=Y.Qa.V;let E=A.x*256u+B+1u;let F=!Bd()&(E <= min(Y.Ab.St,D+C.Vh));if B < C.Vh{Bq[B]= vec3(Ps(C.Wa,B),Am(C.Wa,B+1u));}for(var G=B;G < 256u+64u;G+=256u){let H=max(A.x*256u+G+1u,64u+1u)- 64u;JB[G]= Ef(C.Aa,D - min(H,D));}for(var Db=B;Db <(C.Vh << 3u);Db+=256u){atomicExchange(&Lp[Db],0u);}let I=atomicLoad(&Ba[C.Fd.FA+select(0u,E - 1u,F)]);workgroupBarrier();var J=Oa;for(var M=0u;F&(M < C.Vh);M++){let O=Bq[M].yz;let R=Fj(O);if(E >= D+R)|(VB(O,R - 1u,E,B)!= Bq[M].x){J|=Fe(Zd,M);}var Q=R+I;if any((J&O)!= Oa){Q=Fj(Jc(O,63u - Jj(J&O)))- 1u;}let Ri=PB(Y.Ab,D+R,E,Q);if(Ri!=0u)&(E <= D+R)&(M+1u >= C.Of){let X=VB(O,R,E,B);var Da=0u;if X < U.Ca.Ua{Da=MH(M,X,Ri);}if Da!=0u{GC(C,M,Da);}}}workgroupBarrier();for(var Db=B;Db <(C.Vh << 3u);Db+=256u){let Ha=atomicLoad(&Lp[Db]);if Ha!=0u{GC(C,Db >> 3u,Ha);}}}

const Zd=N(1u,0u);

fn Jc(A:N,B:u32)-> N{let C=B&31u;let D=A.y >> C;return select(N((A.x >> C)|((A.y << 1u)<<(31u - C)),D),N(D,0u),B >= 32u);}

fn PB(A:Ac,B:u32,C:u32,D:u32)-> u32{let E=min(D,A.Qs - min(C,A.Qs));let F=(A.Zt!=0u)&(D+1u >= A.Zt);let G=(E >= A.Ro)&(C < min(B,A.Qs));return select(select(0u,E+1u,G),4294967295u,F);}

struct Qd{Ca:Pc,Va:array<Kr>}

fn KI(A:Ga,B:Jr,C:u32)-> vec4u{let D=Uf(B.Ey,B.Kt,T(C,1u));let E=NA(Uf(B.Mn,A.Xa,T(C,1u)));return DG(Ja(Qy(A.Ka,Uf(D,E,T(C,2u)))),C);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}let E=U.Va[A.y+B/256u].Ms;let F=Cq(D);var G=Xm(D,B);if E.Xa.Ya!=0u{G.Yf=C.Yf;G.Xa=E.Xa;}let H=KI(G,E,B);let I=Xg(G,Kd(H.x));G=Xg(I,Kd(H.y));var J:Ho;if E.Wd!=4294967295u{J=UL(D,Z,I,Av(Ja(G.Ka),E.Mn,H.z),E.Wd,B);}var Cd=Sr(Oa,Oa,false,true);let M=(E.Kt.Tc!=0u)&(E.Xa.Ya==E.Mn.Ya)&(E.Xa.Hb==E.Mn.Hb);let O=OI(U.Ca.Va,J.Dp&M,J.Cr);var R=NF(Z,D.Sc,G,Av(Ja(G.Ka),G.Xa,H.w),F);loop{G.Rg=UG(R,O,B);if Mc((E.Wd==4294967295u)| !Cm(G.Bc)| all(G.Rg==G.Ka),B){break;}Cd=NL(Cd,J,G.Rg,B);if Mc(Cd.Et,B){break;}G.Sa=Fb(G.Rg,Zd);R.Ia.Sa=G.Sa;}let Q=U.Va[Yl(A.y,B)];Xs(U.Ca,Q,Ce(Q.Aa),Bd(),G,G.Rg,B);if T(D.Ea,512u){Zk(Q.Eb,G,B);}}













































































const RD=14436148i;

const SD=-26336846i;

const TD=37958805i;

const UD=3958058i;

const VD=52511337i;

const WD=128582691i;

const XD=387291450i;

const YD=1549082005i;

struct Yb{Ea:u32,Z:u32,Wa:u32,Zh:u32,Ci:u32,Ft:u32,VI:u32,Vg:u32,Fh:u32,Ld:u32,Sc:u32,Gd:u32,Xl:u32,Gc:u32,Ev:u32,Dv:u32,Yf:W,Xa:W}

struct Jr{Ey:W,Kt:W,Wd:u32,Mn:W,Xa:W}

struct Kr{Eb:Yb,Aa:u32,Zc:u32,Yq:u32,Np:u32,Yi:Yr,k:u32,Mb:u32,Yf:W,Ms:Jr}



struct Sl{Iz:u32,Nd:u32,mu:u32,Xl:u32}





fn BI(A:u32)-> Sl{return Sl(K[A+0u],K[A+1u],K[A+2u],K[A+3u]);}



struct Rd{Ka:vec2u,Fs:u32,Oc:u32}



fn Nt(A:u32)-> Rd{return Rd(vec2u(K[A+0u],K[A+1u]),K[A+2u],K[A+3u]);}

struct Eo{Qi:u32,Oh:u32,Lh:u32,Ae:vec2u,Cl:vec2u}

struct Ga{Bc:vec2u,Ka:vec2u,Sa:vec2u,Oh:u32,Yf:W,Xa:W,Mb:u32,Ma:u32,Td:u32,mu:u32,Rg:vec2u,Wb:Eo}

fn Op(A:u32)-> Ga{return Ga(vec2u(K[A+0u],K[A+1u]),vec2u(K[A+2u],K[A+3u]),vec2u(K[A+4u],K[A+5u]),K[A+6u],W(K[A+7u],i32(K[A+8u]),K[A+9u]),W(K[A+10u],i32(K[A+11u]),K[A+12u]),K[A+13u],K[A+14u],K[A+15u],K[A+16u],vec2u(K[A+17u],K[A+18u]),Eo(K[A+19u],K[A+20u],K[A+21u],vec2u(K[A+22u],K[A+23u]),vec2u(K[A+24u],K[A+25u])));}

fn ZK(A:u32,B:Ga){K[A+0u]= B.Bc.x;K[A+1u]= B.Bc.y;K[A+2u]= B.Ka.x;K[A+3u]= B.Ka.y;K[A+4u]= B.Sa.x;K[A+5u]= B.Sa.y;K[A+6u]= B.Oh;K[A+7u]= B.Yf.Ya;K[A+8u]= u32(B.Yf.Hb);K[A+9u]= B.Yf.Tc;K[A+10u]= B.Xa.Ya;K[A+11u]= u32(B.Xa.Hb);K[A+12u]= B.Xa.Tc;K[A+13u]= B.Mb;K[A+14u]= B.Ma;K[A+15u]= B.Td;K[A+16u]= B.mu;K[A+17u]= B.Rg.x;K[A+18u]= B.Rg.y;K[A+19u]= B.Wb.Qi;K[A+20u]= B.Wb.Oh;K[A+21u]= B.Wb.Lh;K[A+22u]= B.Wb.Ae.x;K[A+23u]= B.Wb.Ae.y;K[A+24u]= B.Wb.Cl.x;K[A+25u]= B.Wb.Cl.y;}

struct Pa{BH:bool,S:u32,Ua:u32,Ib:u32,Ld:u32,Gd:u32,TC:u32}

fn Eh(A:Pc,B:Yb)-> Pa{var C=B.Z;if T(B.Ea,4u){C=K[B.Wa+0u];}let D=C - A.Uj.Of;let E=B.Gd==4294967295u;return Pa(D < A.Uj.Xu,A.Uj.S+D*A.Uj.Pn,A.Ua,A.Ib,B.Ld,select(B.Gd,B.Ld,E),select(0u,4294967295u,E));}

fn Ah(A:Pc,B:Yb,C:Pa,D:u32)-> bool{var E=B.Z - A.Uj.Of < A.Uj.Xu;if T(B.Ea,4u){E=Mc(C.BH,D);}return E;}

@group(2)@binding(0)var<storage,read> Uq:array<vec4u>;

fn Ch(A:u32)-> u32{return Mh(Uq[A/4u],A);}

const Cj=23u;

const Hi=(~2147483648u >> Cj)<< Cj;

const Dg=2147483648u|Hi;

fn Zf(A:u32)-> u32{return A;}

fn MA(Lj:u32)-> u32{return Lj;}

fn Qu(A:Pa,B:u32)-> u32{let C=A.S+min(B,A.Ua - 1u);return(Ch(C/2u)>>(C%2u*16u))<< 16u;}

fn Nn(A:vec2u)-> vec4u{return vec4(A.x << 16u,A.x&4294901760u,A.y << 16u,A.y&4294901760u);}



struct Kb{Qb:vec4u,Dc:vec4u}

fn Od(A:Pa,B:u32)-> Kb{let C=Uq[(A.S+min(B,A.Ua - 1u))/ 8u];return Kb(Nn(C.xy),Nn(C.zw));}

fn Ue(A:Kb,B:u32)-> Kb{let C=vec4(Dg);return Kb(select(C,A.Qb,Xd(B,0u)),select(C,A.Dc,Xd(B,4u)));}

fn Ti(A:Pa,B:u32)-> u32{return Bh(Zf(Qu(A,B)));}

fn Ph(A:Pa,B:u32)-> u32{return Zb(A.Ua - min(B,A.Ua));}

fn Vn(A:Pa,B:u32)-> u32{return((K[A.Gd+B/32u]| A.TC)>>(B%32u))& Ph(A,B);}

fn XC(A:Pa,B:u32)-> Na{return Db(select(0u,Ti(A,B),T(Vn(A,B),1u)),B);}

fn Cf(Ea:vec4<bool>,A:u32)-> u32{let B=select(vec4(0u),vec4(1u << A)<< Id,Ea);return B.x|B.y|B.z|B.w;}

fn Xd(A:u32,B:u32)-> vec4<bool>{return(vec4(A)&(vec4(1u << B)<< Id))!= vec4(0u);}

fn Lm(A:vec4f)-> f32{return A.x+A.y+A.z+A.w;}

fn DG(La:u32,A:u32)-> vec4u{Sq(La,A);workgroupBarrier();let B=vec4(Xi(0u),Xi(1u),Xi(2u),Xi(3u));workgroupBarrier();return B;}

fn Wl(Mi:u32,A:u32,B:u32){if A!=0u{atomicAdd(&Ng[B%4u*3u+Mi],A);}}

fn Qn(Mi:u32)-> u32{let A=atomicLoad(&Ng[Mi])+ atomicLoad(&Ng[3u+Mi]);return A+atomicLoad(&Ng[2u*3u+Mi])+ atomicLoad(&Ng[3u*3u+Mi]);}

fn Ei(A:N,B:u32,C:u32)-> vec3u{No(C);return Up(A,B);}

fn Up(A:N,B:u32)-> vec3u{Kq(1u,A.y);Kq(2u,B);workgroupBarrier();let C=atomicLoad(&Ng[1]);Kq(0u,select(0u,A.x,A.y==C));workgroupBarrier();return vec3(atomicLoad(&Ng[0]),C,atomicLoad(&Ng[2]));}



fn Fi(A:N,B:u32)-> N{No(B);Wl(0u,A.x&Zb(22u),B);Wl(1u,Jc(A,22u).x&Zb(22u),B);Wl(2u,Jc(A,2u*22u).x,B);workgroupBarrier();let C=Fe(N(Qn(1u),0u),22u);let D=Fe(N(Qn(2u),0u),2u*22u);return Fb(N(Qn(0u),D.y),C);}

fn CD(A:f32,B:u32)-> f32{const As=f32(1u << 11u);const Pw=f32(1u << 23u);No(B);if A > 0.0{Wl(0u,u32(A*As),B);Wl(1u,u32(fract(A*As)* Pw),B);}workgroupBarrier();return(f32(Qn(0u))+ f32(Qn(1u))/ Pw)/ As;}

const Xn=Eo(0u,4294967295u,0u,Oa,Oa);

fn PJ(A:u32,B:bool,C:Na,D:u32)-> vec2u{let E=T(A,16u)&(D!=0u);let F=select(select(0u,3u,Ja(C)== 0u),4u,E);let G=F|1024u|select(0u,512u,D!=0u);return vec2(select(0u,~D,E),select(7u,G,B));}

fn Cm(Bc:vec2u)-> bool{return(Bc.y&255u)== 0u;}

fn Er(A:Yb,B:u32)-> Ga{let Ci=BI(A.Ci);let C=Nt(A.Vg+min(B,A.Fh - 1u)* 4u);let Ba=B < A.Fh;Wj(B);workgroupBarrier();let Wc=Up(select(Oa,C.Ka,Ba),select(0u,C.Fs,Ba));let D=Ja(Wc.xy)>= 4294967294u;let E=Na(Wc.x,select(Wc.y,select(0u,2147483648u,Wc.y==4294967295u),D));let Bc=PJ(A.Ea,Ci.Iz!=0u,E,Wc.z)| vec2(0u,select(0u,16384u,D));let F=Kd(8388609u);let G=select(vec2(A.Xl,select(Ci.Xl,0u,T(A.Ea,4096u))),vec2(A.Vg+A.Fh*4u,1u),D);return Ga(Bc,Qc(E,F),F,4294967295u,A.Yf,A.Xa,G.x,select(0u,G.y,Cm(Bc)),u32(Cm(Bc)& !D),Ci.mu,Oa,Xn);}

fn Xm(A:Yb,B:u32)-> Ga{var C:Ga;if T(A.Ea,1024u){C=Op(A.Ft);}else{C=Er(A,B);}return C;}

fn Zk(A:Yb,B:Ga,C:u32){storageBarrier();if C==0u{ZK(A.VI,B);}}

fn Cq(A:Yb)-> Xb{return Xb(N(A.Ev,A.Dv),K[A.Ci+1u]);}

fn Xg(A:Ga,B:Na)-> Ga{var C=A;C.Sa=Qc(A.Sa,Wh(B,A.Ka));return C;}

fn Qy(A:Na,B:W)-> Na{var C=8388609u;if B.Tc==0u{C=Sm(Ja(A),B);}return Kd(C);}

fn Br(A:vec2u,B:u32)-> vec2u{let C=A.x+A.y;return vec2(C,((A.y << B)|(A.y >>(32u - B)))^ C);}

fn Rn(A:vec2u,B:vec4u)-> vec2u{return Br(Br(Br(Br(A,B.x),B.y),B.z),B.w);}

fn LL(A:vec2u,B:vec2u)-> vec2u{let C=vec4(13u,15u,26u,6u);let D=vec4(17u,29u,16u,24u);let E=A.x^A.y^466688986u;var F=Rn(B+A,C)+ vec2(A.y,E+1u);F=Rn(F,D)+ vec2(E,A.x+2u);F=Rn(F,C)+ vec2(A.x,A.y+3u);F=Rn(F,D)+ vec2(A.y,E+4u);return Rn(F,C)+ vec2(E,A.x+5u);}

fn SC(A:N)-> N{return N((A.x&~31u)| 16u,A.y);}

const Iw=N(2u,0u);

const Cw=58u - 24u - 32u;

fn Au(A:u32)-> u32{let B=i32(~A >> 8u);return select((1354760192u - bitcast<u32>(f32(B)))<< 1u,1073741824u,B==0);}

fn Al(A:u32,B:u32)-> u32{return 1073741824u - A+B;}

struct Xb{IK:N,Nd:u32}

fn Wk(A:Xb,B:u32)-> N{return LL(A.IK,vec2(A.Nd,B));}

fn RC(Mj:Xb,A:u32)-> u32{var B:N;var C=Oa;var D=false;for(var E=0u;E < 3u;E++){let Xc=Wk(Mj,select(268435456u+A,0u+A/32u,E==0u));B=Yp(select(SC(Xc),Qc(C,Iw),E==2u));D|=(E==0u)&(A%32u==Xc.x%32u);let F=select(B,Oa,D);C=Fb(C,select(F,Jc(B,countTrailingZeros(32u)),E==0u));}return B.y >> Cw;}

fn Fb(A:N,B:N)-> N{let C=A.x+B.x;return N(C,A.y+B.y+u32(C < A.x));}

fn Ed(A:N,B:N)-> N{return N(A.x - B.x,A.y - B.y - u32(A.x < B.x));}

fn Lb(A:N,B:N)-> bool{return(A.y < B.y)|((A.y==B.y)&(A.x < B.x));}

fn Qc(A:N,B:N)-> N{return select(A,B,Lb(A,B));}

fn Wh(A:N,B:N)-> N{return select(B,A,Lb(A,B));}

fn Xt(A:N,B:u32)-> vec3u{let C=Bf(A.x,B);return vec3(C.x,Fb(Bf(A.y,B),N(C.y,0u)));}

alias Na=N;

fn Bh(A:u32)-> u32{let B=select(A|2147483648u,0u - A,A >= 2147483648u);let C=B - 8388609u <= 2147483648u+2139095040u - 8388609u;return select(0u,min(B,2147483648u+2139095039u),C);}

fn Lk(A:u32)-> u32{let Xc=select(A - 2147483648u,2147483648u|(2147483648u - A),A < 2147483648u);return select(Xc,2147483648u|2139095040u,A==0u);}

fn Db(A:u32,B:u32)-> Na{return Na(~B << 12u,A);}

fn Ja(at:Na)-> u32{return at.y;}

fn Gf(at:Na)-> u32{return ~at.x >> 12u;}

fn Kd(A:u32)-> Na{return Na(0u,A);}

fn Uf(A:W,B:W,C:bool)-> W{return W(select(A.Ya,B.Ya,C),select(A.Hb,B.Hb,C),select(A.Tc,B.Tc,C));}

fn Im(A:u32)-> vec2u{let B=max(A >> 23u,1u);return vec2(A -((B - 1u)<< 23u),B);}

fn Rc(Fc:u32)-> W{let Ub=Im(Ii(Fc,2147483648u));return Bi(En(Ub.x,i32(Ub.y)- 150),Fc < 2147483648u);}

fn LB(A:W,B:bool)-> u32{let C=A.Hb+158;let D=u32(max(9 - C,8));let E=(A.Ya >> 1u)>> min(D - 1u,31u);let F=select(A.Ya <<((32u - D)& 31u),min(A.Ya,1u),D > 32u);let G=select((F|(E&1u))> 2147483648u,(F!=0u)&(A.Tc==0u),B);let H=min((u32(clamp(C,1,255)- 1)<< 23u)+ E+u32(G),2139095039u);return select(2147483648u+H,2147483648u - H,A.Tc!=0u);}

fn Su(A:W)-> W{return Bi(A,A.Tc==0u);}

fn Ui(A:W,B:W)-> W{let C=(A.Hb < B.Hb)|((A.Hb==B.Hb)&(A.Ya < B.Ya));let D=Uf(A,B,C);let E=Uf(B,A,C);let F=u32(min(D.Hb - E.Hb,63));let G=N(E.Ya << 31u,E.Ya >> 1u);let H=Jc(G,F);let I=N(H.x|u32(any(Fe(H,F)!= G)),H.y);let J=N(D.Ya << 31u,D.Ya >> 1u);let M=select(Ed(J,I),Fb(J,I),D.Tc==E.Tc);return Bi(Ee(M,D.Hb - 31),D.Tc!=0u);}

fn Df(A:W,b:W)-> W{return Ui(A,Su(b));}

fn Sm(A:u32,B:W)-> u32{return LB(Df(Rc(A),B),true);}

fn Oj(A:u32,B:i32)-> u32{let C=i32(A - 2147483648u);let Ub=Im(u32(abs(C)));let D=i32(Ub.y)+(B - 150);return((Ub.x << u32(clamp(D,0,31)))>> u32(clamp(-D,0,31)))* u32(sign(C));}

struct Hc{Ka:u32,Xa:W,Xf:i32,My:u32,Oe:u32}

fn Hv(A:W)-> i32{return A.Hb+32+i32(24u);}

fn NA(A:W)-> W{return W(2147483648u,-Hv(A),0u);}

fn Av(A:u32,B:W,C:u32)-> Hc{return Hc(A,B,Hv(B),Oj(A,Hv(B)),C);}

fn Me(A:Hc,B:u32)-> u32{let C=A.My - Oj(B,A.Xf);let D=u32(Xh(i32(min(C,~2147483648u)),A.Xa.Ya));return select(min(D,1073741824u),1073741824u,B < A.Oe);}

struct Dk{Jn:Hc,Ka:f32,Xa:f32,Tm:u32}

fn QB(A:Dk,B:Fg,C:vec4u)-> vec4f{return select(vec4(0.0),Wu(C,A.Ka,A.Xa),Vk(B,C));}

fn Qq(A:Dk,B:Fg,C:Kb)-> vec4f{return QB(A,B,C.Qb)+ QB(A,B,C.Dc);}

fn XJ(A:Dk,B:Fg,C:Pa,D:u32)-> f32{let E=Vn(C,D);var F=Od(C,D);var G=Od(C,D+8u);var H=Od(C,D+2u*8u);var I=Od(C,D+3u*8u);if E!=4294967295u{F=Ue(F,E);G=Ue(G,E >> 8u);H=Ue(H,E >>(2u*8u));I=Ue(I,E >>(3u*8u));}let J=Qq(A,B,F)+ Qq(A,B,G);return Lm(J+Qq(A,B,H)+ Qq(A,B,I));}

fn QL(A:Pa,B:Ga,C:Dk,D:f32,E:u32)-> N{let F=C.Tm!=0u;let G=Gf(B.Sa)/ 32u;var H=Oa;var I=D;var J=Hh(A,B);loop{let M=(J.Nb==0u)& J.Gp&(B.Td!=0u)&(G*32u < A.Ua);J=Yh(J,A,B.Sa,E);let O=(J.Og - Dh(J.Ma))/ Yn;for(var R=E;F&(R < O);R+=256u){let Mg=Eq[R];let Oc=XJ(C,Ff(Ja(B.Sa)+ u32(Mg > G)),A,Mg*32u);I+=select(Oc,0.0,Mg==G);}for(var R=E;R < J.Ma+select(O,u32(M),F)* 32u;R+=256u){var at:Na;if R < J.Ma{at=Pp(B.Mb,R);}else{let Q=R - J.Ma;at=XC(A,select(Eq[Q/32u],G,F)* 32u+Q%32u);}if !Lb(at,B.Sa){H=Fb(H,Il(Me(C.Jn,Ja(at))));}}if Uh(J,E){break;}}return Fi(Fb(H,GG(I)),E);}

fn PI(A:Yb,B:Pa,C:Ga,D:Bg,E:u32)-> f32{var F=0.0;if T(A.Ea,2048u)&(E < C.Td*B.Ib){let Nb=Nt(A.Vg+E*4u);F=bitcast<f32>(Nb.Oc)* exp2(-Zs(D,vec4(Ja(Nb.Ka))).x);}return F;}

struct Ho{Z:Pa,Ia:Ga,Wd:u32,Xv:Dk,Dp:bool,Cr:f32}

fn UL(A:Yb,B:Pa,C:Ga,D:Hc,E:u32,F:u32)-> Ho{let G=Km(D);let H=!T(C.Bc.y,512u)&(C.Td!=0u);let Tm=select(0u,YJ(B,G.Ka,G.Xa),H);return Ho(B,Xg(C,Kd(D.Oe)),E,Dk(D,G.Ka,G.Xa,Tm),T(A.Ea,2048u),PI(A,B,C,G,F));}

struct Sr{Oc:N,Rz:N,Hz:bool,Et:bool}

fn NL(A:Sr,B:Ho,at:Na,C:u32)-> Sr{let D=B.Z;let E=Xg(B.Ia,Fb(at,Zd)).Sa;var Cd=A;let F=Il(Me(B.Xv.Jn,Ja(at)));Cd.Et=false;while(Mc(!Lb(F,Cd.Rz),C)){let G=select(B.Xv.Tm,0u,Cd.Hz);let H=any(Cd.Oc!=Oa);var I=B.Xv;I.Tm=G;var J=B.Ia;J.Sa=select(J.Sa,E,H);var M=0.0;if !H&(G!=0u)& B.Dp{J.Td=0u;M=B.Cr;}let O=QL(D,J,I,M,C);let R=Ed(Qc(O,Cd.Oc),Wh(O,Cd.Oc));let Q=(G==0u)| Lb(Jc(Qc(O,Cd.Oc),G),R);if Mc(H&Q,C){Cd.Et=Lb(O,Cd.Oc);break;}Cd.Oc=Uk(select(B.Wd,2147483648u,H),O);Cd.Hz|=H;if !H{let Da=select(Jc(O,G),Oa,G==0u);let Ha=Ed(O,Wh(O,Fb(Cd.Oc,Da)));Cd.Rz=Jc(Ha,32u - countLeadingZeros(D.Ua));}}return Cd;}

const Ck=1u << 12u;

const Vw=1.0/f32(1u << 20u);

const Zr=1.0/f32(1u << 24u);

const GD=1.0/f32(1u << 17u);

const Jw=1.0/(f32(1u << 30u)* f32(1u << 30u));

const PD=8.0*Jw;

const Lw=-90 - 31;

struct Bg{Jz:bool,Jb:u32,Ad:u32,Ka:f32,Xa:f32}

fn Py(Xa:W)-> f32{return bitcast<f32>((u32(max(Xa.Hb,Lw)+ 31+126)<< 23u)+(Xa.Ya >> 8u));}

fn Km(A:Hc)-> Bg{let B=A.Xa.Hb >= Lw;let C=select(A.Ka,A.Oe,B);return Bg(B,C,A.Ka,bitcast<f32>(Lk(A.Ka)),Py(A.Xa));}

fn Nz(A:vec4u)-> vec4f{return bitcast<vec4f>(select(vec4(0u)- A,A^vec4(2147483648u),A >= vec4(2147483648u)));}

fn Zs(A:Bg,B:vec4u)-> vec4f{let Rk=Nz(clamp(B,vec4(A.Jb),vec4(A.Ad)));return bitcast<vec4f>(bitcast<vec4u>(A.Ka - Rk)& vec4(~2147483648u))* A.Xa;}

fn Kn(A:Bg,B:vec4u,Sc:vec4u)-> vec4u{let JF=min(Zs(A,B)* f32(1u << 24u),vec4(f32(1073741824u)));return(1073741824u+Ck)+ Sc - vec4u(vec4i(JF));}

fn Oz(A:Bg,Sd:u32)-> u32{return Bh(bitcast<u32>(A.Ka - f32(Sd)/(A.Xa*f32(1u << 24u))));}

fn Lt(A:Bg,Sd:u32)-> u32{let B=max(Oz(A,Sd+Ck),1u)- 1u;return select(0u,B,A.Jz&(Sd < 1073741824u));}

fn RH(A:Bg,B:u32,C:u32)-> u32{return Lt(A,1073741824u+B - min(C,1073741824u+B));}

fn VC(A:vec2f)-> vec2f{return max(vec2(-Vw,Vw)- log2(max(A,vec2(Jw))),vec2(0.0));}

fn XI(A:u32,B:u32,C:u32)-> vec2u{let D=bitcast<f32>(1354760192u -(B&~(2u*32u - 1u))/ 2u)* Zr;let E=VC(1.0 - vec2(D,D*(1.0+GD)+ Zr));let F=VC((vec2(1.0,0.0)+ f32(C >> 8u))* Zr);let G=E/f32(32u)+ select(F,vec2(0.0),A%32u==B%32u);let H=f32(64u - 58u)- log2(clamp(G.yx,vec2(PD),vec2(63.0)));return vec2u(H*f32(1u << 24u))+ vec2(0u,2u*Ck)- Ck;}

fn AJ(A:u32)-> u32{let Wg=Au(A);return Wg - select(countTrailingZeros(32u)<< 24u,0u,Wg==1073741824u);}

fn Mm(A:Bg,B:vec4u,Ba:vec4<bool>)-> vec4f{return select(vec4(0.0),exp2(-Zs(A,B)),Ba);}

const Hw=f32(1u << 15u);

const OD=1.0/f32(1u << 7u);

const Nr=1.0/f32(1u << 23u);

const DE=256.0*Nr;

const GE=2.0*Nr;

const ZD=4.0*Nr;

const Bw=0.0;

fn Oq(A:vec4u)-> vec4f{return bitcast<vec4f>(A);}

fn Wu(A:vec4u,B:f32,C:f32)-> vec4f{return exp2(fma(Oq(A),vec4(C),vec4(-B*C)));}

fn YJ(A:Pa,B:f32,C:f32)-> u32{let D=min(abs(B),Hw);let E=min(f32(A.Ua)* exp2(1.0 - min(D*C,64.0)),1.0);let F=DE+f32(A.Ib)* GE+C*(D*ZD+E*Bw);let G=(abs(B)< Hw)&(C >= OD)&(F < 1.0/8.0);return select(0u,126u -(bitcast<u32>(F)>> 23u),G);}

fn GG(Oc:f32)-> N{let A=Rc(Bh(bitcast<u32>(Oc)));return Jc(N(0u,A.Ya),u32(min(32 - i32(43u)- A.Hb,63)));}

const ND=3.0;

const ED=3.0;

var<workgroup> IB:array<u32,512u>;

var<workgroup> Ou:atomic<u32>;

struct Sg{Z:Pa,Sc:u32,Ia:Ga,Jn:Hc,Yo:Bg,Mj:Xb}

fn NF(A:Pa,B:u32,C:Ga,D:Hc,E:Xb)-> Sg{return Sg(A,B,Xg(C,Kd(D.Oe)),D,Km(D),E);}

struct Ll{at:Na,Jb:u32,Ad:u32,WA:u32}

struct Ir{GK:Eg,Oc:f32}

fn VE(A:Sg,B:u32,C:u32)-> Ir{let D=Kj(A.Z.Ld,A.Z.Ib,B,C);let Sc=Kj(A.Sc,A.Z.Ib,B,C);let E=Hx(D,A.Ia.Sa,B,C)& Zb(A.Z.Ib - B);let F=A.Yo;let G=Eg(select(vec4(0u),Kn(F,D[0],Sc[0]),Xd(E,0u)),select(vec4(0u),Kn(F,D[1],Sc[1]),Xd(E,4u)),select(vec4(0u),Kn(F,D[2],Sc[2]),Xd(E,8u)),select(vec4(0u),Kn(F,D[3],Sc[3]),Xd(E,12u)));let Pd=Mm(F,D[0],Xd(E,0u))+ Mm(F,D[1],Xd(E,4u))+ Mm(F,D[2],Xd(E,8u))+ Mm(F,D[3],Xd(E,12u));return Ir(G,Lm(Pd));}

fn XH(A:Sg,B:u32)-> f32{var Pd=vec4(0.0);for(var C=B;C < Dh(A.Ia.Ma);C+=256u){let Ud=Ok(A.Ia.Mb,A.Ia.Ma,C);Pd+=Mm(A.Yo,Ud,Ud >= vec4(Ja(A.Ia.Sa)));}return Lm(Pd);}

fn UE(A:f32,B:f32)-> u32{let C=f32(64u - 58u)+ log2(max(A,1.0)* log(2.0))- B;return 1073741824u+u32(max(C,0.0)* f32(1u << 24u));}

fn PA(A:Sg,B:u32)-> Na{var C:Na;if B < A.Ia.Ma{C=Pp(A.Ia.Mb,B);}else{C=XC(A.Z,B - A.Ia.Ma);}return C;}

struct Zj{group:u32,Ly:u32,Fa:u32}

fn UI(A:Sg,B:We,group:u32,C:u32)-> Zj{let D=Ja(A.Ia.Sa);var E=Zj(group+256u,4u*group,0u);if group < Dh(B.Ma){let Qe=Tz(B.Mb,B.Ma,group);let at=A.Sc+min(IJ(Qe),vec4(A.Z.Ua - 1u))/ 32u;let Sc=vec4(K[at.x],K[at.y],K[at.z],K[at.w]);E.Fa=Cf((Kn(A.Yo,Qe.Ud,Sc)>= vec4(C))&(Qe.Ud >= vec4(D)),0u);}else{let X=VA(B,group);let F=RH(A.Yo,K[A.Sc+X/32u],C);E.Ly=A.Ia.Ma+X;E.Fa=Rq(RB(A.Z,X),Ff(max(F,D)));}return E;}

fn XF(A:Sg,B:We,C:Zj,D:u32)-> Zj{var Pb=C;var E=0u;while(((Pb.Fa!=0u)|(Pb.group < B.Og))&(E <= 512u)){if Pb.Fa==0u{Pb=UI(A,B,Pb.group,D);}if Pb.Fa!=0u{E=atomicAdd(&Ou,countOneBits(Pb.Fa));for(;(Pb.Fa!=0u)&(E < 512u);E++){IB[E]= Pb.Ly+firstTrailingBit(Pb.Fa);Pb.Fa&=Pb.Fa - 1u;}E+=u32(Pb.Fa!=0u);}}return Pb;}

fn DF(A:Sg,B:Ll,at:Na,C:u32,D:u32)-> Ll{let E=Gf(at);let Wg=K[A.Sc+E/32u];let F=Wk(A.Mj,268435456u+E).y;let G=Me(A.Jn,Ja(at));let H=Al(G,select(AJ(F),Wg,E%32u==Wg%32u));var I=B;if(H >= C)& Th(at,A.Ia){let Pu=(1073741824u - G)+ XI(E,Wg,F);let J=(max(Pu.x,256u)/ 256u - 1u)* 256u+D;let M=J > B.Jb;let O=max(B.WA,select(Pu.y,B.Ad,M));I=Ll(select(B.at,at,M),max(J,B.Jb),select(B.Ad,Pu.y,M),O);}return I;}

fn SF(A:Sg,B:Na,C:u32,D:bool,E:u32)-> Na{let F=select(0u,A.Ia.Ma+A.Ia.Td*A.Z.Ua,D);var G=Oa;var H=0u;for(var I=E;I < F+256u;I+=256u){var at=B;if I < F{at=PA(A,I);}if Th(at,A.Ia){let J=Me(A.Jn,Ja(at));if Al(J,K[A.Sc+Gf(at)/ 32u])>= C{let M=Al(J,RC(A.Mj,Gf(at)));G=select(G,at,(M > H)|((M==H)& Lb(G,at)));H=max(H,M);}}}return Ei(select(Oa,G,H==Yd(H,E)),0u,E).xy;}

struct Rr{EI:f32,Dp:bool,Cr:f32}

fn OI(A:u32,B:bool,C:f32)-> Rr{return Rr(log2(ND+log(f32(A))),B,select(0.0,C,B));}

fn UG(A:Sg,B:Rr,C:u32)-> Na{var D=B.EI;var E:Ll;var F=XH(A,C)+ B.Cr;var Is:Ir;var G=select(0u,4294967295u,B.Dp);var H=0u;var I=0u;var J=0u;var M=Hh(A.Z,A.Ia);var Pb:Zj;var O=true;loop{if C==0u{atomicExchange(&Ou,0u);}if Mc(O,C){if M.Gp&(M.Nb < M.Ib){Is=VE(A,M.Nb,C);F+=select(0.0,Is.Oc,M.Nb >= G);G=max(G,M.Nb+16u);}J=UE(CD(F,C),D);M=UA(M,Vq(Is.GK,max(I,J)),C);Pb=Zj(C,0u,0u);}let R=max(I,J);Pb=XF(A,M,Pb,R);workgroupBarrier();let Q=atomicLoad(&Ou);for(var Da=C;Da < min(Q,512u);Da+=256u){E=DF(A,E,PA(A,IB[Da]),R,C);}H=Yd(E.Jb,C);I=max(I,H);O=Q <= 512u;let Ha=O&(M.Nb >= M.Ib);if Mc(Ha&((I >= J)|(J==1073741824u)),C){break;}if Ha{D+=ED;E=Ll(Oa,0u,0u,0u);M=Hh(A.Z,A.Ia);}}let Sb=E.Jb==H;let Vb=select(u32(!Sb&(E.Ad >= H)),2u,E.WA >= H);var Tb=Ei(select(Oa,E.at,Sb),Vb,C);if Mc(Tb.z!=0u,C){Tb=vec3(SF(A,E.at,H,Tb.z==2u,C),0u);}return Tb.xy;}

struct If{Wa:vec4u,Ud:vec4u}

fn Dh(Ma:u32)-> u32{return(Ma+3u)/ 4u;}

fn Rm(A:u32,B:u32)-> u32{return A+B+(B&~(32u - 1u));}

fn Sy(A:u32)-> vec4u{return vec4(K[A],K[A+1u],K[A+2u],K[A+3u]);}

fn Ok(A:u32,Ma:u32,B:u32)-> vec4u{return select(vec4(0u),Sy(Rm(A,4u*B)),Id < vec4(Ma - 4u*B));}

fn Tz(A:u32,Ma:u32,Qe:u32)-> If{return If(Sy(Rm(A,4u*Qe)+ 32u),Ok(A,Ma,Qe));}

fn Pp(A:u32,B:u32)-> Na{let C=Rm(A,B);return Na(K[C+32u],K[C]);}

fn IJ(A:If)-> vec4u{return ~A.Wa >> vec4(12u);}

fn Th(A:Na,B:Ga)-> bool{return !Lb(A,B.Sa)& !Lb(B.Ka,A)&(A.x!=B.Oh);}

const Yn=32u/Tg;

const Xj=1024u;

var<workgroup> Eq:array<u32,Xj>;

var<workgroup> Gu:atomic<u32>;

alias Eg=array<vec4u,16u/4u>;

fn Wq(A:u32,B:u32,C:u32)-> vec4u{let D=A+min(vec4(C)+ Id,vec4(B - 1u))* 256u;return vec4(K[D.x],K[D.y],K[D.z],K[D.w]);}

fn Kj(A:u32,B:u32,C:u32,D:u32)-> Eg{let E=A+D;return Eg(Wq(E,B,C),Wq(E,B,C+4u),Wq(E,B,C+8u),Wq(E,B,C+12u));}

fn Vq(A:Eg,B:u32)-> u32{let C=vec4(B);return Cf(A[0]>= C,0u)| Cf(A[1]>= C,4u)| Cf(A[2]>= C,8u)| Cf(A[3]>= C,12u);}

fn Hx(A:Eg,B:Na,C:u32,D:u32)-> u32{var Fa=Vq(A,Ja(B));if B.x!=0u{let E=(Gf(B)/ 32u+256u - D)/ 256u;Fa&=Vq(A,Ja(B)+ 1u)| Zb(E - min(C,E));}return Fa;}

struct We{Mb:u32,Ma:u32,Tv:u32,Nb:u32,Ib:u32,Gp:bool,Fa:u32,Og:u32}

fn Hh(A:Pa,B:Ga)-> We{return We(B.Mb,0u,B.Ma,0u,A.Ib*B.Td,true,0u,0u);}

fn UA(A:We,B:u32,C:u32)-> We{var D=select(A.Fa,B&Zb(A.Ib - A.Nb),A.Gp);if C==0u{atomicExchange(&Gu,0u);}workgroupBarrier();if D!=0u{var E=atomicAdd(&Gu,countOneBits(D));while((D!=0u)&(E < Xj)){Eq[E]=(A.Nb+firstTrailingBit(D))* 256u+C;D&=D - 1u;E++;}}workgroupBarrier();let F=atomicLoad(&Gu);let G=F <= Xj;let H=Dh(A.Tv)+ min(F,Xj)* Yn;return We(A.Mb,A.Tv,0u,A.Nb+select(0u,16u,G),A.Ib,G,D,H);}

fn Yh(A:We,B:Pa,C:Na,D:u32)-> We{var E=0u;if A.Gp&(A.Nb < A.Ib){E=Hx(Kj(B.Ld,B.Ib,A.Nb,D),C,A.Nb,D);}return UA(A,E,D);}

fn VA(A:We,B:u32)-> u32{let C=B - Dh(A.Ma);return Eq[C/Yn]* 32u+C%Yn*Tg;}

fn Uh(A:We,B:u32)-> bool{return Mc(A.Nb >= A.Ib,B);}

const Tg=32u/2u;

struct Cg{X:u32,Gd:u32,Qb:Kb,Dc:Kb}

fn RB(A:Pa,B:u32)-> Cg{return Cg(B,Vn(A,B)& Zb(Tg),Od(A,B),Od(A,B+8u));}

struct Fg{Fc:u32,Jb:u32,NK:u32}

fn Ff(A:u32)-> Fg{let Lj=min(MA(Ii(A,2147483648u)),Hi);let B=A > 2147483648u;let C=select(2147483648u+min(Lj,Hi - 1u),Hi - Lj,B);return Fg(A,select(0u,Lj,B),C);}

fn Vk(A:Fg,B:vec4u)-> vec4<bool>{return B - A.Jb <= vec4(A.NK);}

fn RA(A:Fg,B:Kb,C:u32)-> u32{return Cf(Vk(A,B.Qb),C)| Cf(Vk(A,B.Dc),C+4u);}

fn Rq(A:Cg,B:Fg)-> u32{return(RA(B,A.Qb,0u)| RA(B,A.Dc,8u))& A.Gd;}

fn Xh(A:i32,Jk:u32)-> i32{let B=A >> 16u;return B*i32(Jk >> 16u)+((B*i32(Jk&65535u))>> 16u)+ i32(((u32(A)& 65535u)*(Jk >> 16u))>> 16u);}

fn Yp(Jk:N)-> N{let A=Jj(Ed(Jk,Zd));let B=Ed(Oa,Fe(Jk,A));let C=(B.y << 1u)& ~255u;var D=SD+Xh(RD,C);D=TD+Xh(D,C);D=UD+Xh(D,C);D=VD+Xh(D,C);D=WD+Xh(D,C);D=XD+Xh(D,C);D=YD+Xh(D,C);let E=Jc(Xt(B,u32(D)).yz,62u - 58u);return N(E.x,E.y+(A <<(58u - 32u)));}

fn Uk(A:u32,B:N)-> N{let Wd=Rc(A);let C=Xt(B,Wd.Ya);let D=N(Jc(C.xy,31u).x,Jc(C.yz,31u).x);let E=u32(-31 - Wd.Hb);let F=select(Jc(D,E&63u),Oa,E > 63u);let G=((C.x&~2147483648u)!= 0u)| any(Fe(F,E&63u)!= D);return Fb(F,N(u32(G),0u));}

fn Xs(A:Pc,B:Kr,C:Cb,D:bool,E:Ga,F:Na,G:u32){let H=B.Eb;var I=Uc(E.Bc.x,E.Bc.y&~16384u,E.mu,0u);if Cm(E.Bc){I.Lc=Gf(F);I.Cc|=256u;}if T(H.Ea,32768u){let J=Fj(Am(H.Wa - B.Zc*12u,B.Zc));let M=C.Qa.V+J - C.Qa.Ic;let O=VK(H,C.Ab,M,Tn(I),G);I.Cc|=select(SK(H),O,Zg(I));storageBarrier();}if T(H.Ea,128u)& !D&(G==0u){I.mu=C.Qa.mu;I=Bl(C,0u,I);OB(B.Aa,C,I);NB(B.Aa,C,I);Bt(A.Ra,B.Yq,I);K[B.Np]= Tn(I);Ty(B.Yi,B.Aa,C,select(4294967295u,I.Lc,Zg(I)),I.Nd,A.Ua);}if G==0u{Zq(H.Zh,I);}}

fn YE(A:u32)-> u32{let B=A%4u*8u;return(L[A/4u - 1u]>> B)|((L[A/4u]<< 1u)<<(31u - B));}

fn QF(A:Ac,B:u32,C:u32,D:u32)-> bool{return((L[A.Nk.S+B]^ C)>>(32u - 8u*min(D,4u)))== 0u;}

fn PK(A:Ac,B:u32,C:vec2u,D:u32,E:u32)-> bool{let F=min(C.y - C.x,E);var G=(F==E)| Xy(B,D - min(F,D));for(var H=0u;G&(H < F);H+=4u){G=QF(A,D - H,YE(C.y - H),F - H);}return G;}



fn RI(A:Ac,B:u32,C:u32,D:bool,E:u32)-> vec2u{let F=A.Nk;let G=A.PH;let H=Ar(A,C);let I=max(H.y - H.x,1u)- 1u;var J=vec2(0u);for(var M=E;M < F.P+G.P*I;M+=256u){var Qf=M;var O=0u;if M >= F.P{Qf=L[G.S+(M - F.P)/ I];O=(M - F.P)% I+1u;}let R=Iy(A,Qf);let Vm=Sz(R);let Q=select(0u,Vm,PK(A,B,vec2(H.x,H.y - O),Qf,Vm));let Da=(((O << 12u)| Q)<< 6u)|(~R&Zb(6u));let Ha=vec2(0u,select(0u,Da,D&(Q!=0u)));J=max(J,select(vec2(Q,0u),Ha,T(R,256u)));}return J;}

fn JH(A:u32,B:u32)-> bool{let C=A+66u;let D=any(vec2(K[C],K[C+1u])== vec2(B));let E=any(vec4(K[C+2u],K[C+3u],K[C+4u],K[C+5u])== vec4(B));return D|((K[A+65u]!= 0u)& !E);}

fn SK(A:Yb)-> u32{var B=0u;if T(A.Ea,262144u){B=K[Tp(A)+ 64u];}return B << 14u;}

fn VK(A:Yb,B:Ac,C:u32,D:u32,E:u32)-> u32{let Ra=B.Rj;let Za=B.EC;let F=Tp(A);let G=C >= B.Wt;var H=false;if T(A.Ea,33554432u){H=JH(F,D);}var I=0u;for(var J=E;J < B.AB.P;J+=256u){I=select(I,1u,L[B.AB.S+J]== D);}for(var J=E;G&(J < B.ZA);J+=256u){I=select(I,2u,K[F+73u+J]== D);}for(var J=E;J < Ra.P;J+=256u){I=select(I,3u,L[Ra.S+J]== D);}for(var Wf=E;G&!H&(Wf < Za.P);Wf+=256u){I=select(I,3u,(Jt(Za,Wf)== D)& !Xy(F+32u,Wf));}if T(A.Ea,134217728u){I=select(I,3u,Yy(A,1u,D));}var M=vec2(0u);if T(A.Ea,262144u)& !H{M=RI(B,F,D,G,E);}let O=Ei(M,I,E);let R=O.y >> 6u;let Q=(R >> 12u)+(R&Zb(12u));let Da=(Q << 6u)|(~O.y&Zb(6u));let Ha=select(vec2(O.z,select(O.x,0u,O.z==3u)),vec2(3u,Da),O.y!=0u);return(Ha.x << 11u)|(Ha.y << 14u)| select(0u,8192u,H);}

fn Tp(A:Yb)-> u32{return A.Ci+4u;}

fn Xy(A:u32,B:u32)-> bool{return T(K[A+B/32u],1u <<(B%32u));}

fn WC(A:Yb)-> u32{return K[Tp(A)+ 72u];}

fn Yy(A:Yb,B:u32,C:u32)-> bool{return T(K[K[WC(A)+ B]+ C/32u],1u <<(C%32u));}

fn Ch(A:u32)-> u32{return Kc[A];}

fn Od(A:Pa,B:u32)-> Kb{let C=(A.S+A.Ua - 1u)/ 2u;let D=min(vec4((A.S+B)/ 2u)+ Id,vec4(C));let E=vec4(Kc[D.x],Kc[D.y],Kc[D.z],Kc[D.w]);let F=vec4(E.yzw,Kc[min(D.w+1u,C)]);let G=select(E,(E >> vec4(16u))|(F << vec4(16u)),A.S%2u==1u);return Kb(Nn(G.xy),Nn(G.zw));}

const Cj=26u;

fn Zf(A:u32)-> u32{return VL(A);}

fn MA(Lj:u32)-> u32{const Rl=127u - 15u;let Ub=Im(min(Lj,(Rl+31u)<< 23u));let A=min(Rl+1u - min(Ub.y,Rl+1u),31u);let B=(Ub.x << 3u)>> A;let C=u32((B << A)!=(Ub.x << 3u));return((max(Ub.y,Rl+1u)-(Rl+1u))<< 26u)+(B|C);}

fn VL(A:u32)-> u32{let B=(A >> 16u)& 32767u;let C=max(bitcast<u32>(f32(i32(B))),24u << 23u)-(24u << 23u);let D=(B << 13u)+ select(112u << 23u,224u << 23u,B >= 31744u);return select(D,C,B < 1024u)|(A&2147483648u);}

const Bw=1.0/f32(1u << 13u);

fn Oq(A:vec4u)-> vec4f{return vec4(unpack2x16float(A.x).y,unpack2x16float(A.y).y,unpack2x16float(A.z).y,unpack2x16float(A.w).y);}

fn Qu(A:Pa,B:u32)-> u32{return Ch(A.S+min(B,A.Ua - 1u));}

fn Od(A:Pa,B:u32)-> Kb{let C=min(vec2((A.S+B)/ 4u)+ Id.xy,vec2((A.S+A.Ua - 1u)/ 4u));return Kb(Uq[C.x],Uq[C.y]);}

fn Dn(A:Pa,B:u32)-> vec4u{let C=min(vec4(A.S+B)+ Id,vec4(A.S+A.Ua - 1u));return vec4(Ch(C.x),Ch(C.y),Ch(C.z),Ch(C.w));}

fn Od(A:Pa,B:u32)-> Kb{return Kb(Dn(A,B),Dn(A,B+4u));}

var<workgroup> Ys:atomic<u32>;

var<workgroup> Bp:atomic<u32>;

var<workgroup> Ix:array<u32,1024u>;

var<workgroup> Bm:atomic<u32>;

fn GL(A:Pa,B:Ga,C:Jd,D:Kr,E:u32){if E==0u{atomicExchange(&Ys,0u);atomicExchange(&Bp,0u);atomicExchange(&Bm,0u);}Hk(E);let F=Ff(Ja(C.Jb));var G=Hh(A,B);loop{G=Yh(G,A,C.Jb,E);for(var H=E;H < G.Og;H+=256u){let group=Ki(G,A,H);for(var Fa=Hj(group,F);Fa!=0u;Fa&=Fa - 1u){let I=firstTrailingBit(Fa);let at=Ij(group,I);if Ja(at)== Ja(B.Ka){atomicMax(&Ys,at.x);}if Lb(C.Ad,at){let J=atomicAdd(&Bp,1u);if J < D.k{Sj(D.Mb,J,at);}}else if !Lb(at,C.Jb){let J=atomicAdd(&Bm,1u);if J < 1024u{Ix[J]= RG(group,I);}atomicAdd(&Lg[Hs(C,at)],1u);}}}if Uh(G,E){break;}}}

alias Ow=array<Na,1024u/256u>;

fn HL(A:Jd,B:Ow,C:u32,D:u32,E:u32)-> Jd{var F=B;var G=A;G.Ra=C;while(Mc(G.Ra > 256u,E)){var H=vec2(0u);for(var I=0u;I*256u < C;I++){H=max(H,select(vec2(0u),vec2(Ja(F[I]),~Ja(F[I])),Ip(G,F[I])));}H=Ei(N(0u,H.x),H.y,E).yz;G=Pj(Qc(G.Jb,Db(~H.y,D - 1u)),Wh(G.Ad,Db(H.x,0u)),G.Pe);Hk(E);for(var I=0u;I*256u < C;I++){if Ip(G,F[I]){atomicAdd(&Lg[Hs(G,F[I])],1u);}}workgroupBarrier();G=Yt(G,Wx(E),E);}return G;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}let E=Kj(Z.Ld,Z.Ib,0u,B);var F=Er(D,B);let G=SG(Z,F,E,C.k,B);var H=Pj(Kd(G.x),Wh(Na(4294967295u,G.y),F.Ka),Oa);var I=0u;var J=0u;loop{GL(Z,F,H,C,B);I=atomicLoad(&Bp);J=atomicLoad(&Bm);let M=I >= C.k;let O=(I+J < C.k)& Lb(F.Sa,H.Jb);if Mc(!M&!O&(J <= 1024u),B){break;}H.Pe=N(min(C.k - I,J),0u);let R=Yt(H,Wx(B),B);if M{H=Pj(Fb(H.Ad,Zd),F.Ka,Oa);}else if O{H=Pj(F.Sa,Ed(H.Jb,Zd),Oa);}else{H=R;F.Sa=H.Jb;}storageBarrier();}let Ma=min(I+J,C.k);var Q:Ow;for(var Da=0u;Da*256u+B < J;Da++){Q[Da]= GJ(Z,Ix[Da*256u+B]);}if B==0u{atomicExchange(&Bm,0u);}H.Pe=N(Ma - I,0u);H=HL(H,Q,J,Z.Ua,B);for(var Da=0u;Da*256u+B < J;Da++){if Lb(H.Ad,Q[Da]){Sj(C.Mb,atomicAdd(&Bp,1u),Q[Da]);}else if Ip(H,Q[Da]){let Ha=atomicAdd(&Bm,1u);Sf[Ha/4u][Ha%4u]= Q[Da];}}Hk(B);J=H.Ra;let Sb=firstLeadingBit(max(J,2u)- 1u)+ 1u;let Ha=B&Zb(Sb);let Vb=Sf[Ha/4u][Ha%4u];var Tb=0u;for(var Nc=B >> Sb;Nc < J;Nc+=256u >> Sb){Tb+=u32(Lb(Vb,Sf[Nc/4u][Nc%4u]));}atomicAdd(&Lg[Ha],Tb);workgroupBarrier();let Ai=Ma - H.Pe.x+atomicLoad(&Lg[B]);if(B < J)&(Ai < C.k){Sj(C.Mb,Ai,Vb);}F.Ka.x=atomicLoad(&Ys);F.Sa=Wh(H.Jb,F.Ka);Zk(D,Fp(F,C.Mb,Ma),B);}



struct Jd{Jb:vec2u,Ad:vec2u,Pe:vec2u,Xf:u32,Ra:u32}

struct Hd{P:u32,Ae:vec2u}

var<workgroup> Sf:array<array<N,4>,256u/4u>;

struct Ql{Kg:N,Qg:N}

fn Jp(A:Ql,B:u32,C:u32)-> Ql{let D=(C >> B)% 4u;let E=((C >>(B+2u))<< B)|(C&Zb(B));workgroupBarrier();Sf[E][D]= A.Qg;workgroupBarrier();let Za=Sf[E];let F=Fb(Za[0],Za[1]);let G=select(Oa,select(Za[0],Za[2],D > 1u),D%2u==1u);let H=Fb(select(Oa,F,D > 1u),G);return Ql(Fb(A.Kg,H),Fb(F,Fb(Za[2],Za[3])));}

fn Nu(A:N,B:u32)-> Ql{let C=Jp(Jp(Ql(Oa,A),0u,B),2u,B);return Jp(Jp(C,4u,B),6u,B);}

const Xj=1024u/2u;

fn Jv(A:Eg)-> u32{return Um(max(max(A[0],A[1]),max(A[2],A[3])));}

fn Ki(A:We,B:Pa,C:u32)-> Cg{var group:Cg;if C < Dh(A.Ma){group=UH(A.Mb,A.Ma,C);}else{group=RB(B,VA(A,C));}return group;}

fn Fp(A:Ga,Mb:u32,Ma:u32)-> Ga{var B=A;B.Mb=Mb;B.Ma=Ma;B.Td=0u;return B;}

struct Ih{Hl:f32,Gx:f32}

const Mr=f32(1u << 30u);

const Hr=1.0/16.0;

fn Ot(A:u32)-> f32{return clamp(bitcast<f32>(Lk(max(A,8388609u))),-Mr,Mr);}

fn Cx(A:u32,B:u32,C:f32)-> Ih{return Ih(Ot(A),C/max(Ot(A)- Ot(B),1.0/Mr));}

fn Mp(Jg:Ih,A:f32)-> u32{return max(Bh(bitcast<u32>(Jg.Hl - A/Jg.Gx)),8388609u);}

fn Oo(A:Ih,FI:f32,Ba:bool){if Ba{atomicAdd(&Lg[min(u32((A.Hl - FI)* A.Gx),256u - 1u)],1u);}}

fn Ls(A:Ih,Rk:vec4f,Ba:vec4<bool>){Oo(A,Rk.x,Ba.x);Oo(A,Rk.y,Ba.y);Oo(A,Rk.z,Ba.z);Oo(A,Rk.w,Ba.w);}

fn Ik(A:Ih,Ud:vec4u,Ba:vec4<bool>){Ls(A,Nz(Ud),Ba);}

fn Fx(k:u32,A:u32)-> u32{workgroupBarrier();let B=atomicLoad(&Lg[A]);Wj(A);let Ta=Nu(N(B,0u),A);let C=Vp(select(0u,A,(Ta.Kg.x < k)&(Ta.Kg.x+B >= k)));return select(C,256u,Ta.Qg.x < k);}

fn GF(A:Ih,B:Eg,C:u32,D:u32){let Fa=Vq(B,D)& Zb(C);Ik(A,B[0],Xd(Fa,0u));Ik(A,B[1],Xd(Fa,4u));Ik(A,B[2],Xd(Fa,8u));Ik(A,B[3],Xd(Fa,12u));}

fn HG(A:Pa,B:Ga,C:Eg,k:u32,D:u32)-> u32{var Ld=C;let E=Jv(Ld);let F=min(~Yd(select(0u,~E,E!=0u),D),Ja(B.Ka));let Jg=Cx(Ja(B.Ka),F,f32(256u/2u));let G=Mp(Jg,f32(256u));Hk(D);for(var H=0u;H < B.Td*A.Ib;H+=16u){if H!=0u{Ld=Kj(A.Ld,A.Ib,H,D);}GF(Jg,Ld,A.Ib - H,G);}for(var I=D;I < Dh(B.Ma);I+=256u){let Ud=Ok(B.Mb,B.Ma,I);Ik(Jg,Ud,Ud >= vec4(G));}return Mp(Jg,f32(Fx(k,D))+ 1.0+Hr);}

fn Ux(A:Ih,B:Fg,C:Kb){Ls(A,Oq(C.Qb),Vk(B,C.Qb));Ls(A,Oq(C.Dc),Vk(B,C.Dc));}

fn EF(A:Ih,B:Fg,C:Cg){var group=C;if group.X==4294967295u{Ik(A,group.Qb.Qb,group.Qb.Qb >= vec4(B.Fc));}else{if group.Gd!=Zb(Tg){group.Qb=Ue(group.Qb,group.Gd);group.Dc=Ue(group.Dc,group.Gd >> 8u);}Ux(A,B,group.Qb);Ux(A,B,group.Dc);}}

fn SG(A:Pa,B:Ga,C:Eg,k:u32,D:u32)-> vec2u{let E=HG(A,B,C,k,D);let Jg=Cx(Ja(B.Ka),E,f32(256u));let F=Ff(E);Hk(D);var G=Hh(A,B);loop{G=Yh(G,A,Kd(E),D);for(var H=D;H < G.Og;H+=256u){EF(Jg,F,Ki(G,A,H));}if Uh(G,D){break;}}let I=Fx(k,D);let J=select(Mp(Jg,f32(I)+ 1.0+Hr),8388609u,I==256u);return min(vec2(J,max(J,Mp(Jg,f32(I)- Hr))),vec2(Ja(B.Ka)));}

const Yv=countTrailingZeros(256u);

var<workgroup> Lg:array<atomic<u32>,256u>;

var<workgroup> Ni:array<atomic<u32>,4>;

fn Pj(A:N,B:N,C:N)-> Jd{let D=max(64u - Jj(Ed(B,A)),Yv)- Yv;return Jd(A,B,C,D,4294967295u);}

fn Ip(A:Jd,B:N)-> bool{return !Lb(B,A.Jb)& !Lb(A.Ad,B);}

fn Hs(A:Jd,B:N)-> u32{return Jc(Ed(A.Ad,B),A.Xf).x;}

fn Yt(A:Jd,B:Hd,C:u32)-> Jd{let Ta=Nu(B.Ae,C);if Lb(Ta.Kg,A.Pe)& !Lb(Fb(Ta.Kg,B.Ae),A.Pe){atomicExchange(&Ni[0],Ta.Kg.x);atomicExchange(&Ni[1],Ta.Kg.y);atomicExchange(&Ni[2],C);atomicExchange(&Ni[3],B.P);}workgroupBarrier();var D=A;D.Ra=0u;D.Pe=Ed(A.Pe,Ta.Qg);if !Lb(Ta.Qg,A.Pe){let E=Ed(A.Ad,Fe(N(atomicLoad(&Ni[2]),0u),A.Xf));let F=Wh(Ed(E,A.Jb),Ed(Fe(Zd,A.Xf),Zd));let G=N(atomicLoad(&Ni[0]),atomicLoad(&Ni[1]));D=Pj(Ed(E,F),E,Ed(A.Pe,G));D.Ra=atomicLoad(&Ni[3]);}return D;}

fn Hk(A:u32){atomicExchange(&Lg[A],0u);workgroupBarrier();}

fn Wx(A:u32)-> Hd{let B=atomicLoad(&Lg[A]);return Hd(B,N(B,0u));}

fn Sj(A:u32,B:u32,C:Na){let D=Rm(A,B);K[D+32u]= C.x;K[D]= C.y;}

fn UH(A:u32,Ma:u32,B:u32)-> Cg{return Cg(4294967295u,Rm(A,4u*B)+ 32u,Kb(Ok(A,Ma,B),vec4(0u)),Kb());}

fn Hj(A:Cg,B:Fg)-> u32{var Fa:u32;if A.X==4294967295u{Fa=Cf(A.Qb.Qb >= vec4(B.Fc),0u);}else{Fa=Rq(A,B);}return Fa;}

fn Ij(A:Cg,B:u32)-> Na{var C:Na;if A.X==4294967295u{C=Na(K[A.Gd+B],Mh(A.Qb.Qb,B));}else{let D=select(A.Qb.Qb,A.Dc.Qb,T(B,8u));let E=select(A.Qb.Dc,A.Dc.Dc,T(B,8u));C=Db(Bh(Zf(Mh(select(D,E,T(B,4u)),B))),A.X+B);}return C;}

fn RG(A:Cg,B:u32)-> u32{return select(A.X,2147483648u|A.Gd,A.X==4294967295u)+ B;}

fn GJ(A:Pa,B:u32)-> Na{var C=Db(Ti(A,B),B);if B >= 2147483648u{C=Na(K[B - 2147483648u],K[B - 2147483648u - 32u]);}return C;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Y=Ce(C.Aa);let Rb=Bd();let D=Er(C.Eb,B);Xs(U.Ca,C,Y,Rb,D,D.Ka,B);}

var<workgroup> Pk:atomic<u32>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Eh(U.Ca,D);if !Ah(U.Ca,D,E,B){return;}let F=Op(D.Ft);if B==0u{atomicExchange(&Pk,0u);}let G=Ff(Ja(F.Sa));var H=Hh(E,F);loop{H=Yh(H,E,F.Sa,B);for(var I=B;I < H.Og;I+=256u){let group=Ki(H,E,I);for(var Fa=Hj(group,G);Fa!=0u;Fa&=Fa - 1u){let at=Ij(group,firstTrailingBit(Fa));if Th(at,F){Sj(C.Mb,min(atomicAdd(&Pk,1u),C.k - 1u),at);}}}if Uh(H,B){break;}}Zk(D,Fp(F,C.Mb,min(atomicLoad(&Pk),C.k)),B);}

struct Qd{Ca:Pc,Va:array<BE>}

fn JE(A:Gb,B:If,Ba:vec4<bool>)-> Gb{var To=A;for(var C=Cf(Ba,0u);C!=0u;C&=C - 1u){let D=OH(B,firstTrailingBit(C));To=Gb(0u,Qc(To.Ta,D),Qc(To.Vd,~D));}return To;}

fn KE(A:Gb,B:Vl,C:u32,D:vec4u,Ba:vec4<bool>)-> Gb{var E=A;for(var F=Cf(Ba,0u);F!=0u;F&=F - 1u){let Dq=QK(B,Mh(D,firstTrailingBit(F)));E.Ta=Fb(E.Ta,select(RK(Dq,C),N(Dq,0u),C==4294967295u));E.P++;}return E;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}let E=C.Pf;YF(B);var Ia=Xm(D,B);let F=Ia.Wb;let G=Vi(Ia);var H:Vl;if E==1u{Ia=Xg(Ia,Kd(G.Oe));}else if E!=2u{Ia.Sa=Qc(Ia.Sa,Kd(min(F.Qi,Ja(Ia.Ka)+ 1u)));H=YB(Ja(Ia.Ka),F.Qi);Ia.Td&=u32(F.Qi!=4294967295u);}var Gc:Gb;let I=A.x*256u+B;let J=U.Ca.Ub*256u;let M=(E==1u)|(E==2u);let O=!T(Ia.Bc.y,512u);if M&O&!T(D.Ea,1024u)&(Ia.Td!=0u){Gc=RL(Z,G,I,J,E==2u);Ia.Td=0u;}let R=Dh(Ia.Ma);for(var Q=I;Q < R+Ia.Td*Dh(Z.Ua);Q+=J){let Da=4u*(Q - R);var Qe:If;if Q < R{Qe=Tz(Ia.Mb,Ia.Ma,Q);}else if K[Z.Ld+Da/32u]>= Ja(Ia.Sa){Qe=ZJ(Z,Da);}else{continue;}let Ha=SE(Qe,Ia);if !any(Ha){continue;}if(E==4u)|(E==5u){Gc=KE(Gc,H,select(4294967295u,F.Lh,E==5u),Qe.Ud,Ha);continue;}if E==3u{Gc=JE(Gc,Qe,Ha&(Qe.Wa!=vec4(F.Oh)));}else{Gc=Zw(Gc,select(vec4(1073741824u),KF(G,Qe.Ud),Ha),E==2u);Gc.P+=Dl(vec4u(Ha));}}Gc=Kz(E,Gc,B);if B==0u{CL(D.Gc+A.x*5u,Gc);}}















struct Ve{Sh:u32,Lc:u32,Cv:u32,JL:u32,CF:u32}

struct BE{Eb:Yb,Pf:u32,ZE:Ve}

struct Gb{P:u32,Ta:vec2u,Vd:vec2u}



fn CL(A:u32,B:Gb){K[A+0u]= B.P;K[A+1u]= B.Ta.x;K[A+2u]= B.Ta.y;K[A+3u]= B.Vd.x;K[A+4u]= B.Vd.y;}

fn Dn(A:Pa,B:u32)-> vec4u{let C=min(vec3((A.S+B)/ 2u)+ Id.xyz,vec3((A.S+A.Ua - 1u)/ 2u));let D=vec3(Ch(C.x),Ch(C.y),Ch(C.z));return Nn(select(D.xy,(D.xy >> vec2(16u))|(D.yz << vec2(16u)),A.S%2u==1u));}

fn Vt(A:vec4u)-> u32{return min(min(A.x,A.y),min(A.z,A.w));}

fn Dl(A:vec4u)-> u32{return A.x+A.y+A.z+A.w;}

var<workgroup> CC:array<u32,256u>;

fn YF(A:u32){CC[A]= DB(A);workgroupBarrier();}

fn Jq(A:u32)-> N{return ZC(YA(CC[BC(A)],A));}

fn CK(Dd:vec4u,A:i32)-> vec4u{const FD=Hi >>(Cj+1u);let B=Dd&vec4(~2147483648u);let C=max(B >> vec4(Cj),vec4(1u))- 1u;let D=B -(C << vec4(Cj));let E=vec4i(C)+(A+1 - i32(FD+Cj));let F=(D << vec4u(clamp(E,vec4(0),vec4(31))))>> vec4u(clamp(-E,vec4(0),vec4(31)));return select(F,0u - F,Dd >= vec4(2147483648u));}

fn Xp(A:Hc,B:u32,C:bool)-> u32{return select(1073741824u,u32(Xh(i32(min(A.My - B,~2147483648u)),A.Xa.Ya)),C);}

fn RL(Z:Pa,A:Hc,B:u32,C:u32,D:bool)-> Gb{let E=Ff(A.Oe);var F:Gb;for(var G=4u*B;G < Z.Ua;G+=4u*C){var Dd=Dn(Z,G);if(Z.TC==0u)|(G+4u > Z.Ua){Dd=select(vec4(Dg),Dd,Xd(Vn(Z,G),0u));}let H=Vk(E,Dd);let I=CK(Dd,A.Xf);let J=vec4(Xp(A,I.x,H.x),Xp(A,I.y,H.y),Xp(A,I.z,H.z),Xp(A,I.w,H.w));F=Zw(F,J,D);if D{F.P+=Dl(vec4u(Dd!=vec4(Dg)));}}return F;}

fn SH(A:vec4u,B:vec4u)-> N{const Aj=vec4(16u);const Nl=vec4(65535u);let C=(A >> Aj)*(B&Nl)+(((A&Nl)*(B&Nl))>> Aj);let D=(A&Nl)*(B >> Aj)+(C&Nl);let E=Dl((A >> Aj)*(B >> Aj)+(C >> Aj)+(D >> Aj));let F=Dl(D&vec4(65280u))>>(24u - 16u);return Fb(Fe(N(E,0u),32u - 24u),N(F,0u));}

fn Zw(A:Gb,B:vec4u,C:bool)-> Gb{var D=A;let Pd=array(Jq(B.x),Jq(B.y),Jq(B.z),Jq(B.w));D.Ta=Fb(Fb(D.Ta,Fb(Pd[0],Pd[1])),Fb(Pd[2],Pd[3]));if C{D.Vd=Fb(D.Vd,SH(vec4(Pd[0].x,Pd[1].x,Pd[2].x,Pd[3].x),B));let E=vec4(Pd[0].y,Pd[1].y,Pd[2].y,Pd[3].y);if any(E!=vec4(0u)){let F=Fb(Bf(E.x,B.x),Bf(E.y,B.y));let G=Fb(Bf(E.z,B.z),Bf(E.w,B.w));D.Vd=Fb(D.Vd,Fe(Fb(F,G),32u - 24u));}}return D;}

fn Vi(A:Ga)-> Hc{return SB(Ja(A.Ka),A.Xa);}

fn SB(A:u32,B:W)-> Hc{return Av(A,B,Sm(A,NA(B)));}

fn KF(A:Hc,B:vec4u)-> vec4u{return vec4(Me(A,B.x),Me(A,B.y),Me(A,B.z),Me(A,B.w));}

struct Vl{Ka:u32,Xf:i32}

fn YB(A:u32,B:u32)-> Vl{let C=Df(Rc(A),Rc(B));return Vl(A,select(-1 - C.Hb,0,C.Ya==0u));}

fn QK(A:Vl,B:u32)-> u32{return Oj(A.Ka,A.Xf)- Oj(B,A.Xf);}

fn RK(A:u32,B:u32)-> N{let C=Ii(A,B);return Jc(Bf(C,C),19u);}

fn ZJ(A:Pa,B:u32)-> If{let C=Xd(Vn(A,B),0u);let D=Dn(A,B);let E=vec4(Bh(Zf(D.x)),Bh(Zf(D.y)),Bh(Zf(D.z)),Bh(Zf(D.w)));let F=vec4(Db(0u,B).x)-(Id << vec4(12u));return If(F,select(vec4(0u),E,C));}

fn OH(A:If,B:u32)-> Na{return Na(Mh(A.Wa,B),Mh(A.Ud,B));}

fn Nq(A:If,B:Na)-> vec4<bool>{return A.Ud >= select(vec4(B.y),vec4(B.y+1u),A.Wa < vec4(B.x));}

fn EB(A:If,B:Na)-> vec4<bool>{return A.Ud >= select(vec4(B.y),vec4(B.y+1u),A.Wa <= vec4(B.x));}

fn SE(A:If,Ia:Ga)-> vec4<bool>{let B=A.Ud - Ja(Ia.Sa);let C=Ja(Ia.Ka)- Ja(Ia.Sa);var D=B < vec4(C);if(Vt(min(B,B^vec4(C)))== 0u)|(Ia.Oh!=4294967295u)| Lb(Ia.Ka,Ia.Sa){D=Nq(A,Ia.Sa)& !EB(A,Ia.Ka)&(A.Wa!=vec4(Ia.Oh));}return D;}

fn Kz(A:u32,B:Gb,C:u32)-> Gb{var Gc:Gb;if A==3u{Gc.Ta=Ei(B.Ta,0u,C).xy;Gc.Vd=Ei(B.Vd,0u,C).xy;}else if A!=0u{Gc.Ta=Fi(B.Ta,C);if A!=1u{Gc.Vd=Fi(B.Vd,C);Gc.P=Fi(N(B.P,0u),C).x;}}return Gc;}

fn QI(A:Yj,B:Cb,C:u32,D:u32)-> u32{let V=B.Qa.V;let E=B.Le;let F=V - E.Ia;let G=select(0u,D - min(D,E.Uu),C < E.Ia);let H=(C < E.Ia)&(E.Uu==0u);let I=min(min(V - C,B.Ab.Qt),select(4294967295u,F+G,H));var J=select(1u,max(G,1u),F==0u);var M=true;while(M){J+=select(0u,G,J==F);M=J < I;if M{let O=min(select(I,min(F,I),J < F)- J,4u);let R=V - 1u - J - min(Id,vec4(O - 1u));let Q=Cf(Mv(A.Aa,R)!= Mv(A.Aa,R - C),0u);J+=min(firstTrailingBit(Q),O);M=Q==0u;}}return min(J,I);}

fn Gl(A:Yj,B:u32,Dc:u32)-> u32{return Ef(A.Aa,B - min(Dc,B));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Y=Ce(C.Aa);let V=Y.Qa.V;let D=vec4(A.x*1024u+4u*B+1u)+ Id;let E=min(Y.Ab.St,V+C.Vh);if Bd()|(D.x > E){return;}let F=C.Fd.FA+D - 1u;let G=vec4(atomicLoad(&Ba[F.x]),atomicLoad(&Ba[F.y]),atomicLoad(&Ba[F.z]),atomicLoad(&Ba[F.w]));let H=vec4(Gl(C,V,D.x+1u),Gl(C,V,D.y+1u),Gl(C,V,D.z+1u),Gl(C,V,D.w+1u));let I=vec4(Gl(C,V,D.x),H.xyz);let J=(H==vec4(Gl(C,V,1u)))&(D < vec4(V));let M=(Y.Ab.Zt==1u)|(Y.Ab.Ro==0u);let O=(J|(G!=vec4(0u))| vec4(M))&(D <= vec4(E));var R=vec2(4294967295u,0u);for(var Q=Cf(O,0u);Q!=0u;Q&=Q - 1u){let Da=firstTrailingBit(Q);let Ha=D.x+Da;var Sb=0u;if T(Cf(J,0u),1u << Da){Sb=QI(C,Y,Ha,Mh(G,Da));}atomicStore(&Ba[F.x+Da],Sb);let Ri=vec2(Mh(I,Da),PB(Y.Ab,V,Ha,Sb));if(C.Of==0u)&(Ha <= V)&(Ri.y > select(0u,R.y,Ri.x==R.x)){Rt(C,U.Ca.Ua,0u,Ri.x,Ri.y);R=Ri;}}}



struct Qd{Ca:Pc,Va:array<Wr>}

fn AA(A:Hc,B:u32,C:W)-> u32{return Lk(select(Pt(A,B,C),0u,B==0u));}

fn FK(A:Wr,B:Pa)-> Na{let C=select(A.X,K[A.Eb.Wa+3u],T(A.Eb.Ea,8u));return Db(Ti(B,C),C);}

fn Vz(A:Wr,at:Na,B:u32){if T(A.Eb.Ea,16384u){K[A.Mb+Gf(at)]= B;}else{AL(A.Mb+atomicAdd(&Pk,1u)* 3u,Mw(at,B));}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Eh(U.Ca,D);if !Ah(U.Ca,D,E,B){return;}let F=FK(C,E);var G=Xm(D,B);let H=Vi(G);var I:Gb;if T(D.Ea,4096u){I.Ta=KJ(D,H,B);}else{I=JA(U.Ca,D,select(1u,2u,T(D.Ea,67108864u)),B);}let Qg=Qk(I.Ta);if T(D.Ea,67108864u)&(B==0u){K[C.Rh+4u]= Lk(Nj(Re(Ts(I.Ta,I.Vd),Or)));}if B==0u{atomicExchange(&Pk,0u);}var Yg=G.Rg;var J=T(D.Ea,8388608u);if J{Yg=F;}else if !T(D.Ea,1u){let M=Yz(D.Zh);J=Zg(M);if T(D.Ea,4096u){Yg=Db(Ti(E,Tn(M)),Tn(M));}}if !J{G=Fp(G,G.Mb,0u);}var Ma=G;if C.Oy!=4294967295u{Ma=Op(C.Oy);}var O=select(Ma.Sa,Fb(G.Ka,Zd),(C.Hl==0u)| !J);workgroupBarrier();let R=select(0u,Ma.Ma,Ma.Td==0u);for(var Q=B;Q < R+2u;Q+=256u){var at=select(Yg,F,Q > R);if Q < R{at=Pp(Ma.Mb,Q);}let Xc=AA(H,Ja(at),Qg);if Q >= R{K[C.Rh+select(0u,2u,Q > R)]= Xc;}else if Th(at,G)& !Lb(at,O){Vz(C,at,Xc);}}O=select(O,Fb(G.Ka,Zd),Ma.Td==0u);let Da=select(O,Qc(Yg,G.Sa),J&T(D.Ea,8192u));let Ha=Wh(O,Da);let Sb=Ff(Ja(Ha));var Vb=0u;var Tb=Hh(E,G);loop{Tb=Yh(Tb,E,Ha,B);for(var Q=B;Q < Tb.Og;Q+=256u){let group=Ki(Tb,E,Q);for(var Fa=Hj(group,Sb);Fa!=0u;Fa&=Fa - 1u){let at=Ij(group,firstTrailingBit(Fa));let Nc=Th(at,G);Vb+=u32(Nc&!Lb(at,Da));if Nc&!Lb(at,O){Vz(C,at,AA(H,Ja(at),Qg));}}}if Uh(Tb,B){break;}}Vb=Fi(N(Vb,0u),B).x;if B==0u{K[C.Rh+1u]= Vb+u32(Ja(Yg)== 0u);K[C.Rh+3u]= u32(all(F==G.Ka));K[C.Rh+5u]= atomicLoad(&Pk);if T(D.Ea,1u){Zq(D.Zh,Uc(0u,G.Bc.y&~255u,0u,0u));}}}













struct Wr{Eb:Yb,Rh:u32,Mb:u32,Hl:u32,Oy:u32,X:u32}



fn DI(A:u32)-> Gb{return Gb(K[A+0u],vec2u(K[A+1u],K[A+2u]),vec2u(K[A+3u],K[A+4u]));}













struct Mw{Db:vec2u,Pt:u32}



fn AL(A:u32,B:Mw){K[A+0u]= B.Db.x;K[A+1u]= B.Db.y;K[A+2u]= B.Pt;}

fn KC(A:Hc,Fc:u32,B:W)-> W{return Ui(Re(Df(Rc(A.Ka),Rc(Fc)),A.Xa),B);}

fn Pt(A:Hc,B:u32,C:W)-> u32{return Nj(Re(Su(KC(A,B,C)),Or));}

const Or=W(2977044472u,-32,0u);

fn Nj(A:W)-> u32{return LB(A,false);}

fn Qo(A:vec2u,B:u32)-> vec2u{let C=B - A.y;let D=A.y >= C;return vec2(A.x*2u+u32(D),select(A.y*2u,A.y - C,D));}

fn Po(A:vec2u,B:u32)-> vec2u{return Qo(Qo(Qo(Qo(A,B),B),B),B);}

fn By(A:vec2u,B:u32)-> vec2u{return Po(Po(Po(Po(A,B),B),B),B);}

fn LF(A:u32,B:u32)-> vec2u{return By(By(vec2(0u,A),B),B);}

fn Yk(A:W,B:W)-> W{let C=u32(A.Ya >= B.Ya);let D=LF(A.Ya - C*B.Ya,B.Ya);let E=N((D.x << 1u)| u32(D.y!=0u),(C << 1u)|(D.x >> 31u));return Bi(Ee(E,A.Hb - B.Hb - 33),A.Tc!=B.Tc);}



fn KJ(A:Yb,B:Hc,C:u32)-> N{var Oc=Oa;if C < A.Fh{let D=Ja(Nt(A.Vg+C*4u).Ka);let E=Fe(N(K[A.Gc+2u*C],0u),12u);let Ta=Fb(E,N(K[A.Gc+2u*C+1u]- E.x,0u));let Ub=Wo(Me(B,D));let F=Xt(Ta,Ub.x);const Aw=2u*30u - 43u;Oc=Jc(N(Jc(F.xy,Aw).x,Jc(F.yz,Aw).x),min(Ub.y,63u));}return Fi(Oc,C);}

fn Fn(A:W)-> W{let B=A.Hb+32;let C=Bi(Xk(u32(abs(B))),B < 0);return Df(C,Ee(Yp(N(0u,A.Ya)),-i32(58u)));}

fn JA(A:Pc,B:Yb,C:u32,D:u32)-> Gb{var E:Gb;if D < A.Ub{E=DI(B.Gc+D*5u);}return Kz(C,E,D);}

fn IA(A:N,B:N)-> W{return Yk(Ee(B,0),Ee(A,0));}

fn Qk(A:N)-> W{return Fn(Ee(A,-i32(43u)));}

fn Ts(A:N,B:N)-> W{return Ui(Qk(A),IA(A,B));}

struct Qd{Ca:Pc,Va:array<EE>}

@group(1)@binding(0)var<storage,read_write> TA:array<u32>;

@group(1)@binding(1)var<storage,read_write> TI:array<u32>;

@group(1)@binding(2)var<storage,read_write> Tx:u32;

@compute @workgroup_size(256u)fn main(@builtin(global_invocation_id)A:vec3u){let B=U.Va[0];let C=Tx;if(C!=0u)&(C!=Wi){return;}for(var D=A.x;D < B.P;D+=B.KL){TI[D]= TA[D];}if A.x==1u{Tx=Wi;if B.IH!=0u{TA[1u]= Wi;}}}

struct EE{P:u32,KL:u32,IH:u32}

struct Qd{Ca:Pc,Va:array<FE>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];if B < 5u{Xe[C.S+B]= L[C.Aa+B];}let D=min((L[C.Aa+1u]+ 256u - 1u)/ 256u,C.Rf)* 512u;for(var E=B;E < D;E+=256u){let F=L[C.Aa+88u+E/512u];Xe[C.S+5u+E]= Rf[F+E%512u];}}



struct FE{Aa:u32,S:u32,Rf:u32}



struct Qd{Ca:Pc,Va:array<Ie>}

const Jl=32u/8u;

var<workgroup> SA:array<array<u32,Jl>,256u>;

fn Tt(A:vec4i)-> i32{return max(max(A.x,A.y),max(A.z,A.w));}

fn Tq(A:Kb)-> i32{return Tt(max(vec4i(A.Qb),vec4i(A.Dc)));}

fn WB(a:Kb,A:Kb,B:Kb,C:Kb)-> vec4i{return vec4(Tq(a),Tq(A),Tq(B),Tq(C));}

fn Dr(A:Kb)-> u32{return Vt(min(A.Qb,A.Dc));}

fn UC(A:Kb,B:Kb)-> u32{return Um(max(max(A.Qb,A.Dc),max(B.Qb,B.Dc)));}

fn Kk(A:i32,B:u32)-> u32{return select(B,u32(A),A >= 0);}

fn Wm(A:u32)-> u32{return Xi(A/Jl)>>(A%Jl*8u);}

fn Ln(A:u32,B:u32){SA[A/Jl][A%Jl]= B;}

fn DK(A:Pa,B:u32,C:u32)-> u32{var D=0u;for(var E=C;E < 8192u/8u;E+=256u){var F=Dg;for(var G=0u;G < 8u;G++){let H=B+E*8u+G;let Dd=Qu(A,H);if((Dd&~2147483648u)<= Hi)& T(Wm(E),1u << G){F=Kk(max(i32(F),i32(Dd)),min(F,Dd));}D=max(D,select(0u,~H,ZG(Dd)&(H < A.Ua)));}Ln(E,F);}return D;}

fn Vv(A:Ie,B:Pa,C:u32)-> u32{let D=min(C,(B.Ua - 1u)/ 32u);var La=Ph(B,C*32u);if A.Eb.Gd!=4294967295u{La&=Zl(A,D);if A.Fd.Xc!=4294967295u{La&=~atomicLoad(&Ba[A.Fd.Xc+D]);}K[A.Eb.Gd+C]= La;}return La;}

fn EG(A:Pa,B:u32,C:Na,D:u32)-> Na{var E=0u;if D < 32u{let F=Gf(C)+ D;let G=T(Xi((F - B)/ 32u),1u << D);E=select(0u,~F,G&(Ti(A,F)== Ja(C)));}return Db(Ja(C),~Yd(E,D));}

fn Zo(A:Kb)-> Kb{return Kb(min(A.Qb,vec4(Fo)),min(A.Dc,vec4(Fo)));}

fn Pq(A:Kb,B:f32,C:f32)-> f32{return Lm(Wu(A.Qb,B,C)+ Wu(A.Dc,B,C));}

alias Bk=array<Kb,4>;

fn Nv(A:Yb,B:Pa,C:Xb,Dd:Bk,D:u32,E:u32,F:u32)-> Rd{let G=E*8192u;let Mg=E*256u+F;var a=Dd[0];var H=Dd[1];var I=Dd[2];var d=Dd[3];var J=WB(a,H,I,d);var M=max(UC(a,H),UC(I,d));let O=(Tt(J)< i32(Hi))&(M <= Dg);Sq(D,F);Wj(F);workgroupBarrier();let R=B.Ua - G;if(A.Gd!=4294967295u)|((R < 8192u)&(R%8u!=0u)){a=Ue(a,Wm(F));H=Ue(H,Wm(F+256u));I=Ue(I,Wm(F+2u*256u));d=Ue(d,Wm(F+3u*256u));J=WB(a,H,I,d);M=Dg;}let Q=(vec4(F)+ Id*256u)* 8u < vec4(R);Ln(F,select(Dg,Kk(J.x,Dr(a)),Q.x));Ln(F+256u,select(Dg,Kk(J.y,Dr(H)),Q.y));Ln(F+2u*256u,select(Dg,Kk(J.z,Dr(I)),Q.z));Ln(F+3u*256u,select(Dg,Kk(J.w,Dr(d)),Q.w));var Da=0u;if !O{Da=DK(B,G,F);}workgroupBarrier();let Fq=SA[F];let Ha=vec4(Fq[0],Fq[1],Fq[2],Fq[3]);let HA=Bh(Zf(Kk(Tt(vec4i(Ha)),Vt(Ha))));if !T(A.Ea,65536u){K[A.Ld+Mg]= HA;}if A.Sc!=4294967295u{K[A.Sc+Mg]= WE(Wk(C,0u+Mg));}let Sb=Up(Db(HA,Mg*32u),Da);var Vb=Sb.xy;if T(A.Ea,64u){Vb=EG(B,G,Vb,F);}var Tb=0.0;if T(A.Ea,2048u){let Nc=bitcast<f32>(Lk(max(Ja(Vb),8388609u)));let Xa=Py(A.Xa);if M > Fo{a=Zo(a);H=Zo(H);I=Zo(I);d=Zo(d);}let Qp=vec4(Pq(a,Nc,Xa),Pq(H,Nc,Xa),Pq(I,Nc,Xa),Pq(d,Nc,Xa));Tb=CD(Lm(select(vec4(0.0),Qp,Q)),F);}return Rd(Vb,Sb.z,bitcast<u32>(Tb));}

fn Bv(A:Ie,B:Pa,C:Xb,Nb:u32,D:u32)-> Rd{let E=Nb*8192u+D*8u;let F=Bk(Od(B,E),Od(B,E+256u*8u),Od(B,E+2u*256u*8u),Od(B,E+3u*256u*8u));let G=Vv(A,B,Nb*256u+D);let H=Nv(A.Eb,B,C,F,G,Nb,D);return H;}

fn ME(A:Ie,B:Cb,C:Bb,D:u32,E:Pa,F:u32,G:u32)-> Rd{let H=OE(A,B,C,D,E,G);var I=Oa;let J=(A.Eb.Fh - E.Ib - u32(T(A.Eb.Ea,16777216u)))* 256u;for(var M=F*256u+G;M < B.Le.Mf;M+=J){let O=NE(A,B,E,H,M);Sj(A.Eb.Xl,M,O);I=Qc(I,O);}return Rd(Ei(I,0u,G).xy,0u,0u);}

fn NH(A:Ie,Ge:Vc,B:bool){if !B&T(A.Eb.Ea,128u){IC(A.Aa+17u,Ge);}else{let C=A.Eb.Wa+9u;K[C+0u]= Ge.Te;K[C+1u]= Ge.Hg;K[C+2u]= Ge.Oi;}}

fn NJ(A:Ie,B:Cb,Ze:Bb,C:bool,D:u32)-> Rd{let E=A.Eb;var Ge=Vc(Ye(Ze),0u,0u);if T(E.Ea,33554432u){Ge=Ws(B,Ze,D);storageBarrier();if D==0u{NH(A,Ge,C);}}if T(E.Ea,134217728u)&(A.Zc==0u){LH(E,A.Aa,B,!C,D);}var F:Rd;if T(E.Ea,524288u){F=ZF(E,B,Ze,Ge,U.Ca.Ua,D);}if T(E.Ea,32768u){II(E,Ze,B,Ge,D);}return F;}

fn AC(A:Ie,B:Cb,C:Bb,D:u32,E:u32,F:bool)-> Sl{let G=A.Eb;var H=!F&(T(G.Ea,1u)|(Eu(B,D)== 0u));if T(G.Ea,2u){H&=(K[G.Wa+4u]| K[G.Wa+5u])== 0u;}var mu=Yx(B,B.Qa.mu);if T(G.Ea,32u)&(A.Zc > 0u){let I=A.Zc - DJ(C.Wa,A.Zc - 1u);mu=K[G.Zh - I*4u+2u];}return Sl(u32(H),E,mu,select(0u,B.Le.Mf,A.Fd.Xc!=4294967295u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}if A.x >= D.Fh{return;}let E=(A.x==0u)&(B==256u - 1u);var Y:Cb;var Rb=false;if E|(A.x >= U.Ca.Ib){Rb=Bd();Y=Ce(C.Aa);Y.Le.Mf=select(Y.Le.Mf,0u,Rb);}else{Y.Qa.V=L[C.Aa+1u];Y.Qa.Ic=L[C.Aa+3u];}var Ze=Bb(C.Aa,Y.Qa.V,D.Wa,Oa);var F=Y.Qa.V - Y.Qa.Ic;var G=0u;if C.Zc > 0u{Ze.Wa-=C.Zc*12u;Ze.Jh=Am(Ze.Wa,C.Zc);G=Gm(Ze);F+=G;JK(Ze,B);}var Wc:Rd;if A.x < U.Ca.Ib{Wc=Bv(C,Z,Xb(N(D.Ev,D.Dv),F),A.x,B);}else if T(D.Ea,16777216u)&(A.x+1u==D.Fh){Wc=NJ(C,Y,Ze,Rb,B);}else{Wc=ME(C,Y,Ze,G,Z,A.x - U.Ca.Ib,B);}if B==0u{Lv(D.Vg+A.x*4u,Wc);}if E{HC(D.Ci,AC(C,Y,Ze,G,F,Rb));Cu(Rb);}}































struct Ak{Db:u32,S:u32}

struct Ie{Eb:Yb,Aa:u32,Zc:u32,Ke:u32,Vy:u32,Tk:Ak,Fd:Jf,Si:u32,Mq:u32,JJ:u32,LJ:u32}

struct Tr{Oc:vec2u,ZI:u32,P:u32}















fn HC(A:u32,B:Sl){K[A+0u]= B.Iz;K[A+1u]= B.Nd;K[A+2u]= B.mu;K[A+3u]= B.Xl;}







fn Lv(A:u32,B:Rd){K[A+0u]= B.Ka.x;K[A+1u]= B.Ka.y;K[A+2u]= B.Fs;K[A+3u]= B.Oc;}

fn ZG(A:u32)-> bool{return((A&~2147483648u)>= Hi)&(A!=Dg);}

fn DJ(A:u32,B:u32)-> u32{return K[A+B*12u+2u]+ 1u;}

var<workgroup> TB:array<u32,64u>;

fn JK(A:Bb,B:u32){if B < Gm(A){TB[B]= Ps(A.Wa,Du(A.Jh,B));}workgroupBarrier();}

fn Fv(A:Bb,B:u32)-> u32{return TB[B];}

var<workgroup> BD:array<vec3u,64u>;

fn WH(A:Bb,B:Cb,C:u32){if C < Gm(A){let D=A.V+C;let E=B.Ab.Hq;var F=vec3(Pg(A,D),4294967295u,0u);if Bn(B,D+1u)> Bn(B,D){F.y=Pg(A,D - E);F.z=u32(Ht(B,D - E));}BD[C]= F;}workgroupBarrier();}

fn Iv(A:Cb,B:Bb)-> u32{let C=A.Le.Nh&B.Jh;let D=Jc(B.Jh,(63u - Jj(C))& 63u);return select(Ye(B)- A.Le.Li,Fj(D)- 1u,any(C!=Oa));}

@group(2)@binding(2)var<storage,read> YG:array<u32>;

@group(2)@binding(3)var<storage,read> IF:array<u32>;

fn Zl(A:Ie,B:u32)-> u32{var La=4294967295u;if A.Ke!=4294967295u{La=L[A.Ke+B];}if A.Vy!=4294967295u{La&=K[A.Vy+B];}if A.Tk.Db==1u{La&=YG[A.Tk.S+B];}else if A.Tk.Db==2u{La&=IF[A.Tk.S+B];}else if A.Tk.Db==3u{La&=K[A.Tk.S+B];}return La;}

fn NI(A:Ie,B:Cb,C:u32,D:Pa,E:u32)-> bool{var F=C < B.Ab.Wt;if T(A.Eb.Ea,1048576u){let Zi=B.Ab.Rj;var G=0u;for(var H=E;F&(H*32u < D.Ua);H+=256u){G+=countOneBits(Zl(A,H)& Ph(D,H*32u));}for(var I=E;F&(I < Zi.P);I+=256u){let J=L[Zi.S+I];G-=(Zl(A,J/32u)>>(J%32u))& 1u;}F=Fi(N(G,0u),E).x!=0u;}return F;}

fn AI(A:u32)-> Tr{let B=N(atomicLoad(&Ba[A+0u]),atomicLoad(&Ba[A+0u+1u]));return Tr(B,atomicLoad(&Ba[A+2u]),atomicLoad(&Ba[A+3u]));}

struct Gr{Zx:u32,Iv:u32,MI:u32}

fn OE(A:Ie,B:Cb,C:Bb,D:u32,E:Pa,F:u32)-> Gr{var G=C.V - B.Le.Li;if A.Zc > 0u{WH(C,B,F);G=Iv(B,C);}if B.Ab.Xq.P!=0u{G=min(G,C.V+D - atomicLoad(&Ba[A.Fd.Kv+A.Zc]));}let H=C.V+D - B.Qa.Ic;let Zi=select(0u,Fw,NI(A,B,H,E,F));UB(Vx(B.Ab.Gq,F),F);return Gr(D,G,Zi|select(0u,Gw,H==B.Ab.FL));}

fn NE(A:Ie,B:Cb,C:Pa,D:Gr,E:u32)-> Na{let F=B.Ab;let G=atomicLoad(&Ba[Nf(A.Fd,E,0u)]);let H=G&Tw;var Fc=Ti(C,H);var I=0u;var J=0u;if F.Hq!=0u{J=atomicLoad(&Ba[Nf(A.Fd,E,3u)]);I=J;if(J==0u)|(D.Zx!=0u){I=atomicLoad(&Ba[Nf(A.Fd,E,2u)]);}}var M=0u;if A.Si!=4294967295u{M=atomicLoad(&Ba[A.Si+E]);}var O=(Fc==0u)|(M==4294967295u)| T(G,D.MI)| !T(Zl(A,H/32u),1u <<(H%32u));for(var R=0u;R < D.Zx;R++){let Q=BD[R];I+=u32(Q.x==H)- u32(Q.y==H);J+=u32(Q.x==H)- select(0u,Q.z,Q.y==H);}if E < F.Ej.P{let Da=L[F.Ej.S+2u*E+1u];O|=Da==0u;Fc=Us(Fc,Da);}if I!=0u{var Ha:u32;if F.Ns.Az==0u{Ha=Xi(J%256u);if J >= 256u{Ha=Vx(F.Gq,J);}}else{let Sb=AI(QA(A.Fd,A.Si,E));Ha=HF(F.Gq,F.Ns,Sb,J);}Fc=Hy(RE(F.Gq,Fc),Ha);}let Vb=min(M - 1u,D.Iv);if(M!=0u)&(Vb >= F.Ro)& !T(G,Ew){Fc=Hy(Fc,L[F.OF+min(Vb - F.Ro,255u)]);}return Db(select(Fc,0u,O),H);}

fn WE(A:N)-> u32{return(Au(A.y)|(2u*32u - 1u))+ 1u+A.x%32u;}

const Fo=3347046400u;

fn TE(A:Cb,B:Bb,C:Vc,D:u32)-> u32{var X=4294967295u;if(D < A.Ab.Sk.P)&((D==0u)| Qm(C)){let Ra=In(A.Ab.Sk,D);let E=select(C.Hg,0u,D==0u);if Uo(B,E,C.Te,Ob(Ra.S,Ra.P - 1u)){X=L[Ra.S+Ra.P - 1u];}}return X;}

fn PE(A:Yb,B:Ac,C:u32)-> bool{let D=Qv(B,C,2147483648u);return Yy(A,0u,C)|((D.x==D.y)& !Hp(B.Rj,C));}

fn LH(A:Yb,B:u32,C:Cb,D:bool,E:u32){let F=WC(A);let G=K[F+2u];let H=C.Qa.V/32u%4u;if D&(E < 138u){L[G+H*138u+E]= K[F+3u+E];}let I=256u - 1u - E;if D&(I < 4u)&(I!=H){let J=G+I*138u+0u;L[J]= select(L[J],0u,L[J]> C.Ku);}storageBarrier();if D&(E==0u){L[B+20u]= C.Qa.V;}}

fn TJ(A:Bb,B:Cb,C:u32)-> u32{let D=Ye(A);let E=C*(B.Ab.EJ - 1u)- 1u;var F=E+C <= D - B.Qa.Ic;for(var G=0u;F&(G < E);G+=4u){let H=D - min(vec4(G+1u)+ Id,vec4(E));F=all(Ep(A,H)== Ep(A,H - C));}var X=4294967295u;if F{X=Pg(A,D - C);}return X;}

fn II(A:Yb,B:Bb,C:Cb,D:Vc,E:u32){let F=C.Ab;let G=Tp(A);let H=Bx(D,C);if E <= 64u{atomicExchange(&Jm[E],0u);}workgroupBarrier();if T(A.Ea,262144u){let I=256u - u32(C.Qa.Cc==0u);let J=Jy(B,F,min(D.Te - H,I),E);if J!=0u{atomicMax(&Jm[64u],J);}}let Za=F.EC;for(var M=E;M < BB(Za);M+=256u){let Md=Rx(B,H,Za,M);if Md.Ay{atomicOr(&Jm[32u+Md.Wf/32u],1u <<(Md.Wf%32u));}}for(var M=E;M < F.ZA;M+=256u){K[G+73u+M]= TJ(B,C,F.KK+M);}if E < 6u{K[G+66u+E]= TE(C,B,D,E);}workgroupBarrier();if E <= 65u{K[G+E]= select(atomicLoad(&Jm[min(E,64u)]),u32(Qm(D)),E > 64u);}}

fn PF(A:Ac,B:Bb,C:Vc,D:u32)-> bool{var E=0u;var F=1u;for(var G=1u;G <= min(C.Te - C.Hg,3u);G++){let X=Pg(B,C.Te - G);let H=select(vec2(0u),Ar(A,min(X,D - 1u)),X < D);for(var I=H.y;(I > H.x)&(F==1u)&(E < 3u);I--){F=31u - firstLeadingBit(~(Pv(I - 1u)<< 24u));E++;}}return(F > E)&(E!=0u);}

fn CH(A:Cb,B:Bb,C:Vc,D:u32,E:u32)-> bool{let F=A.Ab;let G=C.Te;let H=C.Hg+F.QC;var Dy=Uo(B,select(C.Hg,H,F.VG!=0u),G,Ob(F.Rv.S,D));if(D==0u)&(F.Fl!=4294967295u)&(G - max(H,A.Qa.Ic)< 3u){Dy=!PF(F,B,C,E);}return Dy;}

fn ZF(A:Yb,B:Cb,C:Bb,D:Vc,E:u32,F:u32)-> Rd{const Bj=32u - 12u;let G=B.Ab;let H=D.Te;var Lf=0u;for(var I=F;I < G.Gj.P;I+=256u){let J=G.Gj.S+2u*I;Lf=select(Lf,(1u << Bj)| L[J+1u],L[J]== H - B.Qa.Ic);}if Qm(D)&(H - D.Hg >= G.QC)&(F < G.Rv.P){if CH(B,C,D,F,E){Lf=((F+2u)<< Bj)| L[G.Rv.S+F];}}Lf=Yd(Lf,F);let M=Lf&Zb(Bj);if F==0u{Sj(A.Vg+A.Fh*4u,0u,Db(2147483648u,M));}var O=4294967295u;if T(A.Ea,134217728u)&(Lf!=0u){O=select(4294967294u,O,PE(A,G,M));}return Rd(select(Oa,Db(O,M),Lf!=0u),0u,0u);}

fn Us(A:u32,B:u32)-> u32{let C=vec2(Ii(A,2147483648u),Ii(B,2147483648u));let D=Im(max(C.x,C.y));let E=Im(min(C.x,C.y));let F=min(D.y - E.y,31u);let G=(E.x << 7u)>> F;let H=G|u32((G << F)!=(E.x << 7u));let I=(D.x << 7u)+ select(H,0u - H,(A^B)>= 2147483648u);let J=select(A,B,C.x < C.y)< 2147483648u;return Nj(Bi(En(I,i32(D.y)- 157),J));}

fn Hy(A:u32,b:u32)-> u32{return Us(A,0u - b);}

fn RE(A:Pl,Fc:u32)-> u32{let B=Rc(Fc);let C=A.UJ;let D=Fc > 2147483648u;let E=Bf(B.Ya,select(C.Ya,A.SJ,D));let F=E.y >> 4u;let G=C.Ya >> 8u;let Vu=(B.Ya << 19u)- F*G;let H=2u*(F+u32(Vu >= G))+ u32((Vu!=0u)&(Vu!=G));let La=select(E.y|u32(E.x!=0u),H,D);let I=B.Hb+select(C.Hb+32,-C.Hb - 28,D);return Nj(Bi(En(La,I),!D));}

fn Vx(A:Pl,P:u32)-> u32{let B=Xk(P);let C=Bf(A.Ap.Ya,B.Ya);let D=En(C.y|u32(C.x!=0u),A.Ap.Hb+B.Hb+32);let E=Us(A.FB,Nj(Bi(D,A.Ap.Tc!=0u)));return select(2147483648u,E,P!=0u);}

fn HF(A:Pl,B:Zn,C:Tr,D:u32)-> u32{var E=N(0u,1u <<(43u - 32u));var F=C.Oc;if B.YI!=0u{E=select(Ax(B,C.ZI),Oa,C.P < D);F=Ed(F,E);}let G=Ui(Re(Rc(A.FB),Ee(E,-i32(43u))),Re(A.Ap,Ee(F,-i32(43u))));return select(2147483648u,Nj(G),D!=0u);}

fn SL(A:Ie,B:Pa,C:Bk,D:Rd,Nb:u32,E:u32){let F=Nb*8192u;var Wc=D;if A.Eb.Gd!=4294967295u{var G:Yb;G.Ea=64u;G.Ld=A.LJ;G.Sc=4294967295u;G.Gd=4294967295u;workgroupBarrier();Wc=Nv(G,B,Xb(),C,Ph(B,F+E*32u),Nb,E);}var H=C;if B.Ua - F < 8192u{let I=F+E*8u;const Lr=256u*8u;H=Bk(Ue(H[0],Ph(B,I)),Ue(H[1],Ph(B,I+Lr)),Ue(H[2],Ph(B,I+2u*Lr)),Ue(H[3],Ph(B,I+3u*Lr)));}let J=Ja(Wc.Ka);var M=vec2(0u);if GH(J)&(Wc.Fs==0u){for(var O=0u;O < 2u;O++){M=Xw(Xw(M,J,H[0]),J,H[1]);H=Bk(H[2],H[3],H[2],H[3]);}}else{M=TL(B,F,J,E);}M=EL(M,E);if E==0u{K[A.Mq+2u*Nb]= M.x;K[A.Mq+2u*Nb+1u]= M.y;Lv(A.JJ+Nb*4u,Wc);}}

fn Bv(A:Ie,B:Pa,C:Xb,Nb:u32,D:u32)-> Rd{let E=Nb*8192u+D*8u;let F=Bk(Od(B,E),Od(B,E+256u*8u),Od(B,E+2u*256u*8u),Od(B,E+3u*256u*8u));let G=Vv(A,B,Nb*256u+D);if A.Mq!=4294967295u{HJ(D);}let H=Nv(A.Eb,B,C,F,G,Nb,D);if A.Mq!=4294967295u{SL(A,B,F,H,Nb,D);}return H;}













const Qw=1024.0;

const Kw=3305103360u;

const JD=(336u - 1u)<< 16u;

var<workgroup> Cn:array<u32,336u>;



var<workgroup> Tj:array<array<atomic<u32>,1u+32u>,2>;

fn HJ(A:u32){if A < 2u*(1u+32u){atomicExchange(&Tj[A%2u][A/2u],0u);}for(var B=A;B < 336u;B+=256u){let Ub=Wo(B*1512775u);Cn[B]=(Ub.x&~31u)| min(Ub.y,31u);}}

fn Cs(A:vec2u,NG:vec4u)-> vec2u{let B=min(NG,vec4(JD));let C=B >> vec4(16u);let D=vec4(Cn[C.x],Cn[C.y],Cn[C.z],Cn[C.w]);let E=B&vec4((1u << 16u)- 1u);let F=(E*(65526u -((E*31975u)>> vec4(20u))))>> vec4(16u);let G=(D -(((D >> vec4(15u))* F)>> vec4(5u)))>>(D&vec4(31u));let H=G.xy+G.zw;return A+vec2((H.x >> 12u)+(H.y >> 12u),H.x+H.y);}

fn CB(A:u32,B:vec4u)-> vec4u{let C=min(B,vec4(Kw));let D=bitcast<vec4f>(vec4(Zf(C.x),Zf(C.y),Zf(C.z),Zf(C.w)));return A - vec4u(vec4i(D*f32(1u << 20u)));}

fn Xw(A:vec2u,B:u32,C:Kb)-> vec2u{let D=Oj(B,i32(20u));return Cs(Cs(A,CB(D,C.Qb)),CB(D,C.Dc));}

fn Dt(A:u32)-> f32{return bitcast<f32>(Lk(max(A,8388609u)))* 0.5;}

fn GH(A:u32)-> bool{return abs(Dt(A))< Qw/2.0;}

fn TL(A:Pa,B:u32,C:u32,D:u32)-> vec2u{var E=vec2(0u);for(var F=B+D;F < min(B+8192u,A.Ua);F+=256u){let Fc=Ti(A,F);let G=(Fc!=0u)&(Dt(C)- Dt(Fc)< Qw/2.0);let H=Oj(C,i32(20u))- Oj(Fc,i32(20u));E=Cs(E,vec4(select(4294967295u,H,G),vec3(4294967295u)));}return E;}

fn EL(A:vec2u,B:u32)-> vec2u{let C=1u+B%32u;atomicAdd(&Tj[0][C],A.x);atomicAdd(&Tj[1][C],A.y);workgroupBarrier();if B < 2u*32u{atomicAdd(&Tj[B/32u][0],atomicLoad(&Tj[B/32u][C]));}workgroupBarrier();return vec2(atomicLoad(&Tj[0][0]),atomicLoad(&Tj[1][0]));}

fn Vv(A:Ie,B:Pa,C:u32)-> u32{let D=min(C,(B.Ua - 1u)/ 32u);var La=Ph(B,C*32u);if A.Eb.Gd!=4294967295u{La&=Zl(A,D);K[A.Eb.Gd+C]= La;}return La;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}if A.x >= D.Fh{return;}let E=(A.x==0u)&(B==256u - 1u);var Y:Cb;var Rb=false;if E|(A.x >= U.Ca.Ib){Rb=Bd();Y=Ce(C.Aa);Y.Le.Mf=select(Y.Le.Mf,0u,Rb);}else{Y.Qa.V=L[C.Aa+1u];Y.Qa.Ic=L[C.Aa+3u];}var F=Bb(C.Aa,Y.Qa.V,D.Wa,Oa);var G=Y.Qa.V - Y.Qa.Ic;var H=0u;if C.Zc > 0u{F.Wa-=C.Zc*12u;F.Jh=Am(F.Wa,C.Zc);H=Gm(F);G+=H;}var Wc:Rd;if A.x < U.Ca.Ib{Wc=Bv(C,Z,Xb(N(D.Ev,D.Dv),G),A.x,B);}else if T(D.Ea,16777216u)&(A.x+1u==D.Fh){}else{}if B==0u{Lv(D.Vg+A.x*4u,Wc);}if E{HC(D.Ci,AC(C,Y,F,H,G,Rb));Cu(Rb);}}

const Fo=4227792896u;

const Kw=3892248576u;

struct Qd{Ca:Pc,Va:array<Tl>}

var<workgroup> Fk:array<atomic<u32>,2u*256u>;

fn Hu(MG:u32)-> N{return N(0u,~(1073741824u+MG));}

fn AD(A:Jd)-> u32{return ~(A.Jb.y+u32(A.Jb.x!=0u))- 1073741824u;}

fn At(A:Ga,B:Hc,Sd:u32)-> Na{return Qc(A.Sa,Kd(Lt(Km(B),Sd)));}

fn CA(A:Ga,B:Hc,Sd:u32,C:u32)-> u32{var D=Ja(At(A,B,Sd));var E=min(Lz(Km(B),Sd),B.Ka);while(Mc(D < E,C)){let F=(E - D)/ 256u+1u;let G=D+min(C*F,E - D);let H=Yd(select(0u,G,Me(B,G)> Sd),C);E=select(H+min(F,E - H),D,H==0u);D=max(D,H+1u);}return D;}

fn BG(A:Pa,B:Ga,C:u32,D:u32)-> Na{var E=0u;for(var F=0u;F < B.Td*A.Ib;F++){let G=K[A.Ld+F*256u+D];E=max(E,select(0u,G,G < C));}let H=Qc(B.Sa,Kd(Yd(E,D)));var I=Oa;var J=LC(A,B,0u,1u);loop{J=Yh(J,A,H,D);for(var M=D;M < J.Og;M+=256u){let group=Ki(J,A,M);for(var Fa=Hj(group,Ff(Ja(H)));Fa!=0u;Fa&=Fa - 1u){let at=Ij(group,firstTrailingBit(Fa));I=Qc(I,select(Oa,at,(Ja(at)< C)& Th(at,B)));}}if Uh(J,D){break;}}I=Ei(I,0u,D).xy;return select(I,B.Ka,Ja(I)== 0u);}

fn UF(A:Eo,Ra:u32)-> u32{let B=max(43u+(32u - countLeadingZeros(Ra))+ Jj(A.Cl),64u)- 63u;return select(min(B,64u)<< 24u,1073741824u,all(A.Cl==Oa));}



fn Ny(A:Tl,B:Ga,C:Hc,D:u32)-> Jd{let E=B.Wb;let F=UF(E,D);var G=B.Sa;var H=B.Ka;if A.Pf==2u{G=Hu(max(E.Lh,Ii(F,E.Lh)));H=Hu(0u);}else if A.Pf==1u{G=At(B,C,F);}return Pj(G,H,select(Qc(E.Ae,Zd),N(A.P,0u),A.Pf==0u));}

fn Pm(A:Jd,B:u32)-> bool{let C=(B==2u)&(A.Jb.y+u32(A.Jb.x!=0u)== A.Ad.y);return C|(A.Ra <= select(1u,A.Pe.x,B==0u));}



fn OC(A:Jd,B:u32)-> bool{return(B==2u)&(A.Xf <= 32u+16u);}

fn ML(A:N)-> u32{return(A.y&Zb(16u))|(~A.y << 16u);}

fn FF(A:u32)-> u32{return 1u+u32((A&(A >> 16u))!= 0u);}

fn LE(Be:u32,A:N,B:N,C:bool){if C{atomicOr(&Lg[Be],ML(A));}else{atomicAdd(&Lg[Be],1u);}let D=atomicAdd(&Fk[Be],B.x);let E=B.y+u32(D+B.x < D);if E!=0u{atomicAdd(&Fk[256u+Be],E);}}

fn VF(A:Tl,B:Pa,C:Ga,D:Hc,E:Jd,Zm:u32,F:u32)-> Hd{atomicExchange(&Fk[F],0u);atomicExchange(&Fk[256u+F],0u);Hk(F);let G=A.Pf==2u;let H=OC(E,A.Pf);var I=E.Jb;var Bl=vec2(Ja(E.Ad)+ 1u,4294967295u);if G{let J=Km(D);let M=C.Wb.Lh;let O=~E.Ad.y - 1073741824u;I=At(C,D,M+AD(E));Bl=vec2(Lz(J,M+O),select(Lt(J,M - O),4294967295u,M < O));}let R=Ff(Ja(I));var Q=LC(B,C,Zm,select(A.Ub,1u,A.Mk==4294967295u));loop{Q=Yh(Q,B,I,F);for(var Da=F;Da < Q.Og;Da+=256u){let group=Ki(Q,B,Da);var Fa=Hj(group,R);if(countOneBits(Fa)> 2u)&(group.X!=4294967295u){Fa&=~Rq(group,Ff(Bl.x))| Rq(group,Ff(Bl.y));}for(;Fa!=0u;Fa&=Fa - 1u){let at=Ij(group,firstTrailingBit(Fa));let Sd=Me(D,Ja(at));let Ha=select(at,Hu(Ii(Sd,C.Wb.Lh)),G);if Ip(E,Ha){let Sb=select(Il(Sd),Zd,A.Pf==0u);if Th(at,C){LE(Hs(E,Ha),Ha,Sb,H);}}}}if Uh(Q,F){break;}}return Hd(atomicLoad(&Lg[F]),N(atomicLoad(&Fk[F]),atomicLoad(&Fk[256u+F])));}

fn Ex(A:u32,B:u32,C:u32)-> u32{return A+8u+(B*256u+C)* 3u;}

fn So(A:Tl,B:u32,C:u32)-> Hd{let Be=YH(Ex(A.Rs,min(B,A.Ub - 1u),C));return Hd(select(0u,Be.P,B < A.Ub),select(Oa,Be.Ae,B < A.Ub));}

fn Jo(A:Hd,B:Hd,C:bool)-> Hd{return Hd(select(A.P+B.P,A.P|B.P,C),Fb(A.Ae,B.Ae));}

fn KH(A:Tl,B:bool,C:u32)-> Hd{var D:Hd;for(var E=0u;E < A.Ub;E+=4u){let F=Jo(So(A,E,C),So(A,E+1u,C),B);let G=Jo(So(A,E+2u,C),So(A,E+3u,C),B);D=Jo(Jo(D,F,B),G,B);}return D;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}if A.x >= select(C.Ub,1u,C.Mk==4294967295u){return;}var E=Xm(D,B);let F=Vi(E);let G=Ny(C,E,F,Z.Ua).Jb;var Se=Ny(C,E,F,min(Z.Ua,8191u));var H=C.Rs!=4294967295u;if H{Se=CI(C.Rs);}while(Mc(!Pm(Se,C.Pf),B)){let I=OC(Se,C.Pf);var Be:Hd;if H{Be=KH(C,I,B);}else{Be=VF(C,Z,E,F,Se,A.x,B);if C.Mk!=4294967295u{WK(Ex(C.Mk,A.x,B),Be);break;}}Be.P=select(Be.P,FF(Be.P),I);Se=Yt(Se,Be,B);if(Se.Ra==0u)& Lb(G,Se.Jb){Se=Pj(G,Ed(Se.Jb,Zd),Se.Pe);}H=false;}if C.Mk!=4294967295u{if(A.x==0u)&(B==0u){BL(C.Mk,Se);}return;}var J=Se.Jb;if C.Pf==2u{let M=E.Wb.Lh;let O=AD(Se);J=Kd(CA(E,F,M+O,B));if Mc(O < M,B){E.Ka=BG(Z,E,CA(E,F,M - O - 1u,B),B);}}Zk(D,Xg(E,J),B);}







struct Tl{Eb:Yb,Pf:u32,P:u32,Ub:u32,Rs:u32,Mk:u32}



fn CI(A:u32)-> Jd{return Jd(vec2u(K[A+0u],K[A+1u]),vec2u(K[A+2u],K[A+3u]),vec2u(K[A+4u],K[A+5u]),K[A+6u],K[A+7u]);}

fn BL(A:u32,B:Jd){K[A+0u]= B.Jb.x;K[A+1u]= B.Jb.y;K[A+2u]= B.Ad.x;K[A+3u]= B.Ad.y;K[A+4u]= B.Pe.x;K[A+5u]= B.Pe.y;K[A+6u]= B.Xf;K[A+7u]= B.Ra;}



fn YH(A:u32)-> Hd{return Hd(K[A+0u],vec2u(K[A+1u],K[A+2u]));}

fn WK(A:u32,B:Hd){K[A+0u]= B.P;K[A+1u]= B.Ae.x;K[A+2u]= B.Ae.y;}

fn Lz(A:Bg,Sd:u32)-> u32{let B=max(Oz(A,min(Sd,1073741824u)- Ck),8388609u)+ 2u;return select(4294967295u,B,A.Jz&(Sd > Ck));}

fn LC(A:Pa,B:Ga,Zm:u32,C:u32)-> We{var D=Hh(A,B);D.Tv=select(0u,B.Ma,Zm==0u);D.Nb=D.Ib*Zm/C;D.Ib=D.Ib*(Zm+1u)/ C;return D;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Xm(D,B);let F=Vf(E,C.ZE,JA(U.Ca,D,C.Pf,B),Cq(D),B);Zk(D,F,B);if(B==0u)&(F.mu!=E.mu)& Cm(F.Bc){K[D.Zh+2u]= F.mu;}}





fn Zy(A:Ga,B:W)-> Ga{var C=A;let D=Re(A.Yf,B);if Ru(D,Rc(3072837036u)){C.Sa=A.Ka;}else{C.Yf=D;C.Xa=Yk(QD,D);}return C;}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=Rc(B.Lc);let G=Rc(B.Cv);let H=B.JL;let Jb=KB(Df(F,G),Rw);let I=Yk(Ts(C.Ta,C.Vd),Fn(Xk(C.P)));var J=QJ(Re(Fn(I),Rc(H)));J=Uf(Vr,J,(I.Ya!=0u)& Ru(I,Vr));J=Uf(J,Rw,(I.Ya==0u)&(H!=2147483648u));let M=Ui(Jb,Re(Df(Ui(F,G),Jb),J));return Zy(A,Uf(Vr,M,C.P > 1u));}

const Rw=W(0u,Bs,0u);

const Vr=W(2147483648u,-31,0u);

const QD=W(3098164009u,-31,0u);

fn Ru(A:W,b:W)-> bool{return Df(A,b).Tc!=0u;}

fn KB(A:W,B:W)-> W{return Uf(A,B,Ru(A,B));}

fn QJ(A:W)-> W{let B=min(Gn(A,i32(24u)),2147483648u);let Ub=Wo(B);let C=Ee(N(Ub.x,0u),-i32(30u+Ub.y));let D=Ui(Fn(C),Ee(N(B,0u),-i32(24u)));return Df(C,Re(C,Re(D,Or)));}

const ID=65536i;

fn Kp(A:Ga,B:W)-> Ga{return Xg(A,Kd(Mz(Vi(A),B)));}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;return Kp(A,GB(F,C.Ta));}

fn Mz(A:Hc,Nq:W)-> u32{return select(Sm(A.Ka,Yk(Nq,A.Xa)),A.Ka+1u,Nq.Tc!=0u);}

fn Ov(A:u32)-> W{let B=Ee(Zd,ID);return Uf(Su(Fn(Rc(A))),B,A==2147483648u);}

fn GB(A:u32,B:N)-> W{return Df(Ov(A),Qk(B));}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;let G=Ov(F);let H=Ui(Re(G,CE),Ts(C.Ta,C.Vd));return Kp(A,Df(KB(G,H),Qk(C.Ta)));}

const CE=W(2147483648u,-32,0u);

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;var G=A;let H=Db(0u,F).x;if B.Sh==0u{G.Wb=Xn;G.Wb.Oh=H;}else if Wy(C){G.Ka=CG(C);G.Oh=H;}return G;}

fn Wy(A:Gb)-> bool{return Ja(A.Ta)!= 0u;}

fn CG(A:Gb)-> Na{return A.Ta;}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;return Kp(A,Ov(F));}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;let G=B.Cv;var H=A;let Qg=Qk(C.Ta);if B.Sh==0u{H=Kp(A,Df(Rc(A.mu),Qg));}else if !T(A.Bc.y,16384u){let I=Df(KC(Vi(A),Ja(A.Rg),Qg),Rc(F));H.mu=Nj(Df(Rc(A.mu),Re(Rc(G),I)));}return H;}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;return Zy(A,Rc(F));}

var<workgroup> Ox:array<Na,256u>;

var<workgroup> Fy:array<N,256u>;

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let Wd=B.Lc;var F=Oa;if E < A.Ma{F=Pp(A.Mb,E);}let G=Th(F,A);let H=select(1073741824u,Me(Vi(A),Ja(F)),G);let I=Il(H);let J=Gn(Qk(Fi(I,E)),i32(24u));let M=SI(I,H+J);Ox[E]= F;Fy[E]= M;let O=Uk(Wd,Fi(M,E));var Ta=Oa;for(var R=0u;R < A.Ma;R++){Ta=Fb(Ta,select(Fy[R],Oa,Lb(Ox[R],F)));}let Q=G&!Lb(O,Ta);return Xg(A,~Ei(select(Oa,~F,Q),0u,E).xy);}

fn SI(A:N,B:u32)-> N{var C=Jc(Bf(A.x,B),24u);if A.y!=0u{C=Fb(C,Fe(Bf(A.y,B),32u - 24u));}return C;}



fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;var G=A;let H=Ja(A.Ka);let P=Xk(C.P);if B.Sh==0u{G.Wb=Xn;G.Wb.Qi=Sm(H,Xk(1000u));}else if B.Sh==1u{G.Wb.Qi=Ja(Pz(C));}else if B.Sh==2u{G.Wb.Lh=Gn(Yk(Ee(C.Ta,0),P),0);}else{let I=YB(H,A.Wb.Qi).Xf;let J=Yk(Ee(C.Ta,i32(19u)- 2*I),P);G=Xg(A,Kd(Sm(H,Re(Rc(F),RJ(J)))));}return G;}

fn RJ(A:W)-> W{let B=32 -(A.Hb&1);let C=Fe(N(A.Ya,0u),u32(B));var D=0u;for(var E=2147483648u;E!=0u;E >>= 1u){D|=select(E,0u,Lb(C,Bf(D|E,D|E)));}return Ee(N(D,0u),(A.Hb - B)>> 1u);}

fn Pz(A:Gb)-> Na{return ~A.Vd;}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let Wd=B.Lc;var F=A;F.Wb.Ae=Uk(Wd,C.Ta);F.Wb.Cl=Ed(C.Ta,F.Wb.Ae);return F;}

fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let Wd=B.Lc;var F=A;F.Wb.Lh=Gn(IA(C.Ta,C.Vd),i32(24u));F.Wb.Ae=Uk(Wd,C.Ta);F.Wb.Cl=Ed(C.Ta,F.Wb.Ae);return F;}



fn Vf(A:Ga,B:Ve,C:Gb,D:Xb,E:u32)-> Ga{let F=B.Lc;let G=B.Cv;var H=A;if B.Sh==0u{let I=Jc(Wk(D,536870912u+B.CF),1u);let J=Lb(I,Uk(F,N(0u,2147483648u)));H.Wb=Xn;H.Wb.Qi=select(4294967295u,Mz(Vi(A),GB(G,C.Ta)),J);}else if Wy(C){H.Ka=Pz(C);}return H;}



const Ol=256u/32u;

const Uw=4294967295u;

var<workgroup> Tf:array<atomic<u32>,256u>;

var<workgroup> Mo:atomic<u32>;

var<workgroup> Gh:array<Na,128u>;

fn BJ(A:Pa,B:Ga,C:Eg,D:u32)-> u32{var E=Jv(C);for(var F=16u;F < A.Ib;F+=16u){E=max(E,Jv(Kj(A.Ld,A.Ib,F,D)));}let G=Dh(B.Ma);for(var H=D;H < G;H+=2u*256u){let I=select(H,H+256u,H+256u < G);E=max(E,Um(max(Ok(B.Mb,B.Ma,H),Ok(B.Mb,B.Ma,I))));}return E;}

fn Wp(A:u32,B:u32)-> vec4u{let C=Vj[B];let D=Vj[B+Ol];return vec4u(vec4(C[0],C[1],C[2],C[3])>= vec4(A))+ vec4u(vec4(D[0],D[1],D[2],D[3])>= vec4(A));}

fn IG(A:u32,B:u32,C:u32)-> Na{Vj[C/4u][C%4u]= A;atomicExchange(&Tf[C],0u);workgroupBarrier();let D=Vj[C%32u*(Ol/4u)][0];let E=C/32u;let MJ=Wp(D,E)+ Wp(D,E+2u*Ol)+ Wp(D,E+4u*Ol)+ Wp(D,E+6u*Ol);atomicAdd(&Tf[C%32u],Dl(MJ));Wj(C);workgroupBarrier();let F=atomicLoad(&Tf[C])>= B;return Kd(max(Vp(select(0u,D,F)),8388609u));}

fn VH(A:u32,B:u32)-> u32{var C=B;for(var D=atomicAdd(&Mo,countOneBits(B));(C!=0u)&(D < 256u);D++){Sf[D/4u][D%4u]= Db(Uw,A+firstTrailingBit(C));C&=C - 1u;}return C;}

fn Js(A:Pa,B:Ga,C:u32)-> u32{Sf[C/4u][C%4u]= Oa;atomicExchange(&Tf[C],0u);if C==0u{atomicExchange(&Mo,0u);}var D=Oa;let E=Ff(Ja(B.Sa));let F=(B.Sa.x==0u)& !T(B.Bc.y,512u);var G=Hh(A,B);loop{G=Yh(G,A,B.Sa,C);for(var H=0u;H < G.Og;H+=256u){let I=H+(C+(((H+B.Sa.y)* 2654435761u)>> 24u))% 256u;if I < G.Og{let group=Ki(G,A,I);var Fa=Hj(group,E);if(group.X!=4294967295u)& F&(Fa!=0u){Fa=VH(group.X,Fa);}for(;Fa!=0u;Fa&=Fa - 1u){let at=Ij(group,firstTrailingBit(Fa));if !Lb(at,B.Sa){let J=atomicAdd(&Mo,1u);if J < 256u{Sf[J/4u][J%4u]= at;}else{D=Qc(D,at);}}}}}if Uh(G,C){break;}}var M=Sf[C/4u][C%4u];if Ja(M)== Uw{M.y=Ti(A,Gf(M));}Sf[C/4u][C%4u]= Qc(M,D);workgroupBarrier();return atomicLoad(&Mo);}

fn Px(A:Na,B:u32)-> vec4u{let C=Sf[B];return vec4u(EB(If(vec4(C[0].x,C[1].x,C[2].x,C[3].x),vec4(C[0].y,C[1].y,C[2].y,C[3].y)),A));}

fn LK(A:u32,B:u32,C:u32){let D=firstLeadingBit(max(A,32u)- 1u)+ 1u;let E=C&((1u << D)- 1u);let F=Sf[E/4u][E%4u];var Kg=vec4(0u);for(var G=2u*(C >> D);4u*G < A;G+=2u*(256u >> D)){Kg+=Px(F,G)+ Px(F,G+1u);}atomicAdd(&Tf[E],Dl(Kg));if C < 128u{Gh[C]= Oa;}workgroupBarrier();let H=atomicLoad(&Tf[E]);if(C < A)&(H < B){Gh[H]= F;}workgroupBarrier();}

fn EK(A:Jr,B:Na,C:Na,D:Xb,E:u32)-> u32{let Ai=E%128u;let F=E < 128u;let G=Gf(C);let Xc=Wk(D,select(0u+G/32u,268435456u+G,F));let H=TF(Xc);if F{atomicExchange(&Tf[Ai],H.x);atomicExchange(&Tf[128u+Ai],H.y);}workgroupBarrier();let I=Me(SB(Ja(B),Uf(A.Xa,A.Mn,F)),Ja(C));var J=!Lb(C,Qy(B,Uf(A.Kt,A.Ey,F)));var M=Oa;if F{M=select(Oa,Il(I),J);}else{let O=N(atomicLoad(&Tf[Ai]),atomicLoad(&Tf[E]));atomicExchange(&Tf[Ai],select(0u,Al(I,WI(G,Xc,H,O)),J));}workgroupBarrier();if A.Wd!=4294967295u{let Ta=Nu(M,E);J&=(Ai==0u)| Lb(Ta.Kg,Uk(A.Wd,Ta.Qg));}return select(0u,atomicLoad(&Tf[Ai]),F&J);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Eh(U.Ca,D);if !Ah(U.Ca,D,Z,B){return;}let E=Kj(Z.Ld,Z.Ib,0u,B);let Y=Ce(C.Aa);let Rb=Bd();let F=Cq(D);var G=Er(D,B);G.Sa=IG(BJ(Z,G,E,B),C.k,B);G.Sa=Wh(G.Sa,Kd(Ja(G.Ka)));loop{let H=Js(Z,G,B);LK(min(H,256u),C.k,B);G.Sa=Qc(G.Sa,Gh[C.k - 1u]);if Mc(H <= 256u,B){break;}}G.Ka=Qc(Gh[0],G.Sa);var I=Gh[B%128u];if T(D.Ea,256u){Wj(B);let J=EK(C.Ms,G.Ka,I,F,B);I=select(Oa,I,J!=0u);let M=Up(N(~B,J),0u);G.Rg=Gh[~M.x%128u];G.Yf=C.Yf;G.Xa=C.Ms.Xa;Xs(U.Ca,C,Y,Rb,G,G.Rg,B);}if T(D.Ea,512u){if B < C.k{Sj(C.Mb,B,I);}Zk(D,Fp(G,C.Mb,C.k),B);}}







const Xj=1024u/4u;

fn TF(A:N)-> N{return Yp(SC(A));}

fn TG(A:N)-> u32{return Yp(Qc(A,Iw)).y >> Cw;}

fn WI(A:u32,B:N,C:N,D:N)-> u32{let E=A%32u==B.x%32u;return TG(Fb(Jc(C,countTrailingZeros(32u)),select(D,Oa,E)));}

struct Qd{Ca:Pc,Ag:array<u32>}

var<workgroup> Ra:array<u32,64u>;

var<workgroup> Ym:array<u32,64u>;

fn Ez(A:Ak,B:u32,C:u32,D:u32)-> u32{var La=D;if A.Db==1u{La=U.Ag[A.S+B];}else if A.Db==2u{La=Kc[A.S+B];}else if A.Db==3u{La=K[C];}return La;}

fn Dz(at:u32)-> Ak{return Ak(U.Ag[at+0u],U.Ag[at+1u]);}

fn KA(A:u32,B:u32)-> bool{let C=K[A]>= B;if C{K[A]= 0u;}return C;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){let at=A.y*7u;let C=HE(U.Ag[at+0u],U.Ag[at+1u],U.Ag[at+2u],Dz(at+3u),Dz(at+5u));let D=U.Ca.Ua;let E=C.Wa+B*12u;var F=false;if T(C.Ea,8u)&(B==0u){F=KA(E+3u,D);}if T(C.Ea,4u)&(B < C.Di){F|=KA(E+0u,U.Ca.Uj.Xu);}if B+1u < C.Di{let G=Ez(C.MF,B,E+1u,0u);let H=Ez(C.Ym,B,E+2u,B - 1u);F|=(G!=4294967295u)&(H+1u > B);Ra[B]= G;Ym[B]= select(4294967295u,H,H < B);K[E+1u]= select(0u,G,G < D);K[E+2u]= Ym[B];}workgroupBarrier();var I=Oa;var J=false;let M=select(4294967295u,B - 1u,B < C.Di);for(var O=M;O!=4294967295u;O=Ym[O]){I|=Fe(Zd,O);J|=Ra[O]== 4294967295u;}F|=(M!=4294967295u)& !J&(Ra[M%64u]>= D);let R=Yd(u32(F),B);if B < C.Di{K[E+4u]= R;K[E+5u]= u32(J);K[E+6u]= I.x;K[E+6u+1u]= I.y;}}











struct HE{Ea:u32,Wa:u32,Di:u32,MF:Ak,Ym:Ak}













